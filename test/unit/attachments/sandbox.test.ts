import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { findSandbox } from '../../../integrations/attachments/sandbox.js';
import { readSettings } from '../../../settings.js';
import { pdf } from '../../support/documents.js';
import { extract, fileForTest } from '../../support/files.js';
import { serveForTest } from '../../support/live-source.js';

test('the sandbox closes off what it says that it does, and no less', async () => {
  const [url, file] = [await serveForTest((_, response) => response.end()), fileForTest('mine.txt', 'mine')];
  const sandbox = await findSandbox(readSettings().programFolders);
  const child = sandbox.spawnNode([
    '--input-type=module',
    '-e',
    `import fs from 'node:fs';
    import { execFileSync } from 'node:child_process';
    import { Worker } from 'node:worker_threads';
    const can = (act) => Promise.resolve().then(act).then(() => true, () => false);
    console.log(JSON.stringify({
      environment: Object.keys(process.env).filter((name) => !name.startsWith('__CF')),
      read: await can(() => fs.readFileSync(${JSON.stringify(file)})),
      write: await can(() => fs.writeFileSync(${JSON.stringify(`${file}.new`)}, '')),
      program: await can(() => execFileSync(process.execPath, ['--version'])),
      thread: await can(() => new Worker('', { eval: true })),
      network: await can(() => fetch('${url}')),
      memory: await can(() => Buffer.allocUnsafeSlow(2 ** 30)),
    }));`,
  ]);
  expect(JSON.parse(await text(child.stdout))).toEqual({
    ...{ environment: [], read: false, write: false, program: false, thread: false },
    network: sandbox.lacks.includes('network'),
    memory: sandbox.lacks.includes('memory'),
  });
  expect(existsSync(`${file}.new`)).toBe(false);
});

test('with no way to cut off the network it says so, and still fetches no address in a file', async () => {
  let requests = 0;
  const url = await serveForTest((_, response) => response.end(`${++requests}`));
  const link = `/Annots [<< /Subtype /Link /Rect [0 0 400 200] /A << /S /URI /URI (${url}/link) >> >>]`;
  const entries = `${link} /AA << /O << /S /URI /URI (${url}/opened) >> >>`;
  const result = await extract('links.pdf', pdf([{ lines: [`See ${url}/text`], entries }]), {
    env: { PATH: '/nowhere' },
  });

  expect(result).toMatchObject({ code: 0, status: 'extracted', text: `See ${url}/text` });
  expect(result.sandbox.lacks.includes('network')).toBe(!process.allowedNodeEnvironmentFlags.has('--allow-net'));
  expect(requests).toBe(0);
});
