import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type CommandOptions, spawnCadre } from './command.js';

/** Writes a file that lasts as long as the test. */
export function fileForTest(name: string, content: string | Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'cadre-file-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** What `cadre extract --json` prints for such a file, with its exit status. */
export async function extract(name: string, content: string | Uint8Array, options?: CommandOptions) {
  const { code, stdout, stderr } = await spawnCadre(['extract', fileForTest(name, content), '--json'], options).exited;
  if (!stdout) throw new Error(stderr);
  return { code, ...JSON.parse(stdout) };
}
