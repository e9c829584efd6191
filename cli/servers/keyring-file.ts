import { existsSync, readFileSync } from 'node:fs';
import { Fault } from '../../domain/errors.js';
import { generateKeys, type Keyring, parseKeyring } from '../../domain/keyring.js';
import type { Settings } from '../../settings.js';
import type { Database } from '../../store/database.js';
import { addKeyChecks, listKeyChecks } from '../../store/deployment.js';
import { writeSecretOnce } from './home.js';
import { followKeyring } from './live-keyring.js';

const ADVICE = 'Restore the keyring that this data was made with, or point CADRE_KEYS at it.';

/** Makes the keyring beside a new database. Beside a used one it must hold every key that was ever used there. */
export async function loadKeyring({ keys }: Settings, db: Database): Promise<Keyring> {
  const place = 'file' in keys ? keys.file : 'CADRE_KEYS';
  const known = await listKeyChecks(db);
  if ('file' in keys && known.length > 0 && !existsSync(keys.file)) {
    throw new Fault('unavailable', `The keyring ${place} is missing, but the database already holds data. ${ADVICE}`);
  }
  const first = readKeyring(keys, place);
  const keyring = 'file' in keys ? followKeyring(keys.file, first) : first;
  const own = keyring.versions.map((version) => keyring.mac('key-check', '', version));

  function verify(checks: typeof known): void {
    for (const { version, mac } of checks) {
      const key = keyring.versions.includes(version) ? keyring.mac('key-check', '', version) : null;
      if (key?.mac === mac) continue;
      const problem = key ? `its key ${version} is a different one` : `it lacks key ${version}`;
      throw new Fault('unavailable', `The keyring in ${place} is not this database's: ${problem}. ${ADVICE}`);
    }
  }

  verify(known);
  if (own.length > known.length) {
    await addKeyChecks(db, own);
    verify(await listKeyChecks(db)); // Another process may have been first, with other keys.
  }
  return keyring;
}

function readKeyring(keys: Settings['keys'], place: string): Keyring {
  try {
    if ('text' in keys) return parseKeyring(keys.text);
    if (!existsSync(keys.file)) writeSecretOnce(keys.file, generateKeys());
    return parseKeyring(readFileSync(keys.file, 'utf8'));
  } catch (cause) {
    throw new Fault('invalid', `The keyring in ${place} cannot be used. ${(cause as Error).message}`, { cause });
  }
}
