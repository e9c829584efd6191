import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../settings.js';

/** The line of `attempt` that keeps a send which has begun from being begun again, as the bundler writes it. */
const GUARD = /if \(delivery\.status === "sending"\) return recover[$\w]*\([^)]*\);/;
const COPIED = ['dist', 'package.json'];

/** A copy of the build that can be patched, and that a later build cannot change. Gives its command. */
export function copyBuild(folder: string, { withoutGuard = false } = {}) {
  mkdirSync(folder);
  for (const name of readdirSync(packageRoot)) {
    if (COPIED.includes(name)) cpSync(join(packageRoot, name), join(folder, name), { recursive: true });
    else symlinkSync(join(packageRoot, name), join(folder, name));
  }
  if (withoutGuard) removeGuard(join(folder, 'dist/command'));
  return join(folder, 'dist/command/main.js');
}

function removeGuard(bundle: string) {
  const files = readdirSync(bundle).map((name) => join(bundle, name));
  const [file, ...others] = files.filter((each) => GUARD.test(readFileSync(each, 'utf8')));
  if (!file || others.length > 0) throw new Error(`The build should have the guard ${GUARD} in exactly one file.`);
  writeFileSync(file, readFileSync(file, 'utf8').replace(GUARD, ''));
}
