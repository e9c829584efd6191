import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../settings.js';
import { copyBuild } from '../drill/build.js';
import { scratchFolder } from '../support/deployment.js';

test("the drill removes the guard against duplicate sends from one file of its copy, and not from the checkout's build", () => {
  const copy = dirname(copyBuild(join(scratchFolder(), 'build'), { withoutGuard: true }));
  const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
  const changed = readdirSync(copy).filter((name) => read(copy, name) !== read(packageRoot, 'dist/command', name));
  expect(changed).toHaveLength(1);
});
