import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyBuild } from '../drill/build.js';
import { spawnProgram } from '../support/command.js';
import { createDeployment, scratchFolder } from '../support/deployment.js';

test('a worker whose start fails after it has connected to Temporal exits, so that its supervisor can start another', async () => {
  const deployment = await createDeployment();
  onTestFinished(deployment.close);
  const build = join(scratchFolder(), 'build');
  const command = copyBuild(build);
  rmSync(join(build, 'dist/workflow-bundle.js'));

  const worker = spawnProgram(process.execPath, [command, 'worker'], { env: deployment.env });
  onTestFinished(async () => void (await worker.stop('SIGKILL')));
  expect(await worker.exited).toMatchObject({ code: 1, stderr: expect.stringContaining('workflow-bundle.js') });
});
