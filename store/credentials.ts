import type { Keyring } from '../domain/keyring.js';
import type { Credential } from './generated/client.js';

const PURPOSE = 'credential';

type Place = Pick<Credential, 'organizationId' | 'name'>;
type SealedColumns = Pick<Credential, 'keyVersion' | 'sealed'>;

/** Sealed to its row: copied to another organization or name, it does not open. */
export function sealCredential(keyring: Keyring, { organizationId, name }: Place, secret: unknown): SealedColumns {
  const { version, data } = keyring.seal(PURPOSE, Buffer.from(JSON.stringify(secret)), `${organizationId}/${name}`);
  return { keyVersion: version, sealed: new Uint8Array(data) };
}

export function openCredential(keyring: Keyring, { organizationId, name, keyVersion, sealed }: Credential): unknown {
  const plain = keyring.open(PURPOSE, { version: keyVersion, data: sealed }, `${organizationId}/${name}`);
  return JSON.parse(plain.toString());
}
