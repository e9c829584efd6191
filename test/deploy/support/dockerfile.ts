import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../settings.js';

export const instructions = readFileSync(join(packageRoot, 'Dockerfile'), 'utf8')
  .replaceAll('\\\n', '')
  .split('\n')
  .filter((line) => /^[A-Z]/.test(line))
  .map((line) => ({ verb: line.slice(0, line.indexOf(' ')), rest: line.slice(line.indexOf(' ') + 1) }));

export const last = (wanted: string) => instructions.findLast(({ verb }) => verb === wanted)?.rest as string;
