import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, readSettings } from '../../settings.js';
import { spawnProgram } from '../support/command.js';

/** The first commit in which an approval can be pending, and so the oldest from which an upgrade is supported. */
export const OLDEST = '3bee4e4cf5205cf4e1b3a756a8da3d7400f13e60';

/** A shallow clone or an archive does not. */
export const hasOldest = spawnSync('git', ['cat-file', '-e', `${OLDEST}^{commit}`], { cwd: packageRoot }).status === 0;

/** Installs and builds that commit from its own lock file, in the cache, and returns the path of its command. */
export async function buildOldest() {
  const folder = join(readSettings({ XDG_CACHE_HOME: process.env.XDG_CACHE_HOME }).cache, 'releases', OLDEST);
  mkdirSync(folder, { recursive: true });
  const input = execFileSync('git', ['archive', OLDEST], { cwd: packageRoot, maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x'], { cwd: folder, input });
  const { code, stderr } = await spawnProgram(process.execPath, ['scripts/build.js'], { cwd: folder }).exited;
  if (code !== 0) throw new Error(`The old release did not build:\n${stderr}`);
  return join(folder, 'dist/cli/main.js');
}
