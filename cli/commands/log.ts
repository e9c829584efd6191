import { open } from 'node:fs/promises';
import { logFile } from '../servers/home.js';
import { unsealLine } from '../servers/logged-error.js';
import type { Store } from '../servers/open.js';

export async function log({ settings, keyring }: Store): Promise<number> {
  const file = await open(logFile(settings.home, 'cadre'));
  for await (const line of file.readLines()) console.log(unsealLine(line, keyring));
  return 0;
}
