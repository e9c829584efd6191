import type { Keyring } from '../domain/keyring.js';
import type { GitOutline, GitSecrets } from '../domain/skills/repository.js';
import { findReadable, type Place } from './credentials.js';
import type { Reader } from './scope.js';
import { findSecret, saveSecret } from './secrets.js';

/** Those that were given for this very address, if any were. */
export async function openGitSecrets(
  db: Reader['db'],
  keyring: Keyring,
  place: Place,
  url: string | null,
): Promise<GitSecrets | undefined> {
  const secrets = await findSecret<GitSecrets>(db, keyring, place);
  return secrets?.url === url ? secrets : undefined;
}

/** As much of them as the API's keyring opens. */
export async function findGitOutline(
  db: Reader['db'],
  keyring: Keyring,
  place: Place,
  url: string | null,
): Promise<GitOutline | undefined> {
  const outline = await findReadable<GitOutline>(db, keyring, place);
  return outline?.url === url ? outline : undefined;
}

/** Without secrets, it only removes the stored ones. */
export async function replaceGitSecrets(
  db: Reader['db'],
  keyring: Keyring,
  place: Place,
  secrets: GitSecrets | undefined,
): Promise<void> {
  if (secrets) await saveSecret(db, keyring, place, secrets);
  else await db.credential.deleteMany({ where: place });
}
