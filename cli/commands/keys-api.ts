import { existsSync, readFileSync } from 'node:fs';
import { Fault } from '../../domain/errors.js';
import { apiKeysOf } from '../../domain/keys.js';
import type { Settings } from '../../settings.js';
import { replaceSecret, writeSecretOnce } from '../servers/home.js';

function readKeys({ keys }: Settings): string {
  try {
    return apiKeysOf('text' in keys ? keys.text : readFileSync(keys.file, 'utf8'));
  } catch (cause) {
    const place = 'text' in keys ? 'CADRE_KEYS' : keys.file;
    const missing = (cause as NodeJS.ErrnoException).code === 'ENOENT';
    const why = missing ? 'It is missing. Point CADRE_KEYS at it.' : (cause as Error).message;
    throw new Fault('invalid', `The keyring in ${place} cannot be used. ${why}`, { cause });
  }
}

/** A slip of the hand must not put the lesser keyring in the place of a full one, which nothing can bring back. */
export function refuseOverwriting(file: string): void {
  if (existsSync(file) && !/^(\d+:api:\S+\s*)*$/.test(readFileSync(file, 'utf8')))
    throw new Fault('conflict', `${file} holds something other than the API's keyring, so it is not replaced.`);
}

/** Prints the API's keyring, or writes it to `file`. It needs no server. */
export function apiKeys(settings: Settings, file?: string): number {
  const text = readKeys(settings);
  if (!file) {
    process.stdout.write(text);
    return 0;
  }
  try {
    refuseOverwriting(file);
    (existsSync(file) ? replaceSecret : writeSecretOnce)(file, text);
  } catch (cause) {
    if (cause instanceof Fault) throw cause;
    throw new Fault('unavailable', `Cannot write ${file} (${(cause as NodeJS.ErrnoException).code}).`, { cause });
  }
  console.log(`Wrote the API's keyring to ${file}.`);
  return 0;
}
