import { readFileSync } from 'node:fs';
import { Fault } from '../../domain/errors.js';
import { generateKeys, parseKeyring, requireFullKeyring } from '../../domain/keyring.js';
import { resealAll, withRotationLock } from '../../store/rotation.js';
import { replaceSecret } from '../servers/home.js';
import { loadKeyring } from '../servers/keyring-file.js';
import type { Store } from '../servers/open.js';
import { apiKeys, refuseOverwriting } from './keys-api.js';

const BY_HAND = 'Stop Cadre, add a higher version to it on every machine, and run: cadre keys reseal';

/** The key is on disk before anything is sealed with it, and no key is removed, so a crash at any point loses nothing. */
export async function rotate(store: Store, apiFile?: string): Promise<number> {
  const { settings, db } = store;
  requireFullKeyring(store.keyring, 'A rotation');
  if (apiFile) refuseOverwriting(apiFile);
  if ('text' in settings.keys) {
    throw new Fault('invalid', `CADRE_KEYS holds the keys themselves, so Cadre cannot add one. ${BY_HAND}`);
  }
  const { file } = settings.keys;
  const version = await withRotationLock(db, () => addKey(file));
  console.log(`Added key ${version} to ${file}. Back the file up again, and keep its older keys.`);
  if (apiFile) apiKeys(settings, apiFile);
  if (settings.databaseUrl) console.log('If another machine has a copy of the file, replace that copy now.');
  if (settings.databaseUrl && !apiFile)
    console.log('If the API has a keyring of its own, renew it now: cadre keys api');
  return reseal({ ...store, keyring: await loadKeyring(settings, db) });
}

export async function reseal({ db, keyring }: Store): Promise<number> {
  requireFullKeyring(keyring, 'Sealing again');
  const { version, count } = await resealAll({ db, keyring, actor: { type: 'command' } });
  console.log(`Every stored secret is under key ${version}. Sealed again: ${count}.`);
  return 0;
}

function addKey(file: string): number {
  const text = readFileSync(file, 'utf8');
  const version = Math.max(...parseKeyring(text).versions) + 1;
  try {
    replaceSecret(file, `${text.trimEnd()}\n${generateKeys(version)}`);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new Fault('unavailable', `Cannot write the keyring ${file} (${code}). ${BY_HAND}`, { cause });
  }
  return version;
}
