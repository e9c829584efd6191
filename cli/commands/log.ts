import { open } from 'node:fs/promises';
import { logFile } from '../servers/home.js';
import { unsealLine } from '../servers/logged-error.js';
import type { Store } from '../servers/open.js';

const LAST_BYTES = 200_000;

export async function log({ settings, keyring }: Store): Promise<number> {
  const file = await open(logFile(settings.home, 'cadre'));
  const start = Math.max(0, (await file.stat()).size - LAST_BYTES);
  let partial = start > 0;
  for await (const line of file.readLines({ start })) {
    if (!partial) console.log(unsealLine(line, keyring));
    partial = false;
  }
  return 0;
}
