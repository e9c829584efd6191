import type { Keyring } from '../domain/keyring.js';
import type { GitSecrets } from '../domain/skills/repository.js';
import { openCredential, sealCredential } from './credentials.js';
import type { Reader } from './scope.js';

interface Place {
  organizationId: string;
  name: string;
}

/** Those that were given for this very address, if any were. */
export async function openGitSecrets(
  db: Reader['db'],
  keyring: Keyring,
  place: Place,
  url: string | null,
): Promise<GitSecrets | undefined> {
  const row = await db.credential.findUnique({ where: { organizationId_name: place } });
  const secrets = row ? (openCredential(keyring, row) as GitSecrets) : undefined;
  return secrets?.url === url ? secrets : undefined;
}

/** Without secrets, it only removes the stored ones. */
export async function replaceGitSecrets(
  db: Reader['db'],
  keyring: Keyring,
  place: Place,
  secrets: GitSecrets | undefined,
): Promise<void> {
  await db.credential.deleteMany({ where: place });
  if (secrets)
    await db.credential.create({ data: { ...place, ...sealCredential(keyring, place, secrets), savedAt: new Date() } });
}
