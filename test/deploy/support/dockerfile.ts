import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import { packageRoot } from '../../../settings.js';

export const instructions = readFileSync(join(packageRoot, 'Dockerfile'), 'utf8')
  .replaceAll('\\\n', '')
  .split('\n')
  .filter((line) => /^[A-Z]/.test(line))
  .map((line) => ({ verb: line.slice(0, line.indexOf(' ')), rest: line.slice(line.indexOf(' ') + 1) }));

export const last = (wanted: string) => instructions.findLast(({ verb }) => verb === wanted)?.rest as string;

// Docker's patterns start at the top, and Git's only after a slash.
const ignored = ignore().add(
  readFileSync(join(packageRoot, '.dockerignore'), 'utf8').replace(/^!?(?=[^#\n])/gm, '$&/'),
);

export const isInContext = (path: string) => !ignored.ignores(path);
