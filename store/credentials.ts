import type { Keyring } from '../domain/keyring.js';
import type { Transaction } from './database.js';
import type { Credential } from './generated/client.js';

const PURPOSE = 'credential';

type Place = Pick<Credential, 'organizationId' | 'name'>;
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

/** One that is replaced meanwhile keeps its new value. Returns how many were sealed again. */
export async function resealCredentials(tx: Transaction, keyring: Keyring, newest: number): Promise<number> {
  const rows = await tx.credential.findMany({ where: { keyVersion: { lt: newest } } });
  for (const row of rows) {
    await tx.credential.updateMany({ where: row, data: sealCredential(keyring, row, openCredential(keyring, row)) });
  }
  return rows.length;
}
