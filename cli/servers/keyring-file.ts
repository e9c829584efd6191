import { existsSync, readFileSync } from 'node:fs';
import { Fault } from '../../domain/errors.js';
import { generateKeys, type Keyring, parseKeyring } from '../../domain/keyring.js';
import type { Settings } from '../../settings.js';
import type { Database } from '../../store/database.js';
import { addKeyChecks, listKeyChecks } from '../../store/deployment.js';
import { listEarlierSecrets, sealEarlierSecrets } from '../../store/earlier-secrets.js';
import type { KeyCheck } from '../../store/generated/client.js';
import { writeSecretOnce } from './home.js';
import { followKeyring } from './live-keyring.js';

const ADVICE = 'Restore the keyring that this data was made with, or point CADRE_KEYS at it.';
const EARLIER =
  "This database has credentials from an earlier release, which the API's keyring would open. Start a worker first: it seals them again.";

/** Makes the keyring beside a new database. Beside a used one it must hold every key that was ever used there. */
export async function loadKeyring(settings: Settings, db: Database): Promise<Keyring> {
  const known = await listKeyChecks(db);
  const keyring = keyringFor(settings, known, 'database');
  if (keyring.versions.length > known.length) {
    const own = keyring.versions.map((version) => keyring.mac('key-check', '', version));
    await addKeyChecks(db, own);
    keyringFor(settings, await listKeyChecks(db), 'database'); // Another process may have been first, with other keys.
  }
  if (keyring.full) await sealEarlierSecrets(db, keyring);
  else if ((await listEarlierSecrets(db, keyring)).length > 0) throw new Fault('unavailable', EARLIER);
  return keyring;
}

/** The keyring of the settings, if it passes the checks that a database or a backup holds. */
export function keyringFor({ keys }: Settings, checks: KeyCheck[], holder: 'database' | 'backup'): Keyring {
  const place = 'file' in keys ? keys.file : 'CADRE_KEYS';
  if ('file' in keys && checks.length > 0 && !existsSync(keys.file)) {
    throw new Fault('unavailable', `The keyring ${place} is missing, but the ${holder} already holds data. ${ADVICE}`);
  }
  const first = readKeyring(keys, place);
  const keyring = 'file' in keys ? followKeyring(keys.file, first) : first;
  for (const { version, mac } of checks) {
    const key = keyring.versions.includes(version) ? keyring.mac('key-check', '', version) : null;
    if (key?.mac === mac) continue;
    const advice = keyring.full ? ADVICE : 'Make it again from the full keyring: cadre keys api';
    const problem = key ? `its key ${version} is a different one` : `it lacks key ${version}`;
    throw new Fault('unavailable', `The keyring in ${place} is not this ${holder}'s: ${problem}. ${advice}`);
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
