import type { Keyring } from '../domain/keyring.js';
import type { Credential } from './generated/client.js';
import type { Reader } from './scope.js';

const PURPOSE = 'credential';

export type Place = Pick<Credential, 'organizationId' | 'name'>;
type SealedColumns = Pick<Credential, 'keyVersion' | 'sealed'>;

/** Sealed to its row: copied to another organization or name, it does not open. */
export function sealCredential(keyring: Keyring, { organizationId, name }: Place, secret: unknown): SealedColumns {
  const { version, data } = keyring.seal(PURPOSE, Buffer.from(JSON.stringify(secret)), `${organizationId}/${name}`);
  return { keyVersion: version, sealed: new Uint8Array(data) };
}

export function openCredential(
  keyring: Keyring,
  { organizationId, name, keyVersion, sealed }: Place & SealedColumns,
): unknown {
  const plain = keyring.open(PURPOSE, { version: keyVersion, data: sealed }, `${organizationId}/${name}`);
  return JSON.parse(plain.toString());
}

/** Stores what the API must be able to read again. A credential for something outside goes to `saveSecret`. */
export async function saveReadable(db: Reader['db'], keyring: Keyring, place: Place, value: unknown): Promise<void> {
  const data = { ...sealCredential(keyring, place, value), savedAt: new Date() };
  await db.credential.upsert({ where: { organizationId_name: place }, create: { ...place, ...data }, update: data });
}

/** What `saveReadable` stored, or what the API may know of a secret. */
export async function findReadable<T>(db: Reader['db'], keyring: Keyring, place: Place): Promise<T | undefined> {
  const row = await db.credential.findUnique({ where: { organizationId_name: place } });
  return row ? (openCredential(keyring, row) as T) : undefined;
}
