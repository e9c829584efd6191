import { generateKeys, type Keyring, parseKeyring } from '../../domain/keyring.js';
import type { Transaction } from '../database.js';
import type { AuditEvent, PersonKey } from '../generated/client.js';

const KEY_PURPOSE = 'person-key';
const DETAILS_PURPOSE = 'personal-details';

/** The email says whose key seals them. The person need not have an account. */
export interface PersonalDetails {
  email: string;
  name?: string;
}

type SealedDetails = Pick<AuditEvent, 'personKeyId' | 'personal'>;

export async function sealPersonal(
  tx: Transaction,
  keyring: Keyring,
  { email, name }: PersonalDetails,
): Promise<SealedDetails> {
  const owner = email.toLowerCase();
  const { version, data } = keyring.seal(KEY_PURPOSE, Buffer.from(generateKeys()), owner);
  const fresh = { email: owner, keyVersion: version, sealed: new Uint8Array(data) };
  await tx.personKey.createMany({ data: [fresh], skipDuplicates: true });
  const key = await tx.personKey.findUniqueOrThrow({ where: { email: owner } });
  const sealed = openKey(keyring, key).seal(DETAILS_PURPOSE, Buffer.from(JSON.stringify({ email, name })));
  return { personKeyId: key.id, personal: Buffer.from(sealed.data).toString('base64') };
}

export function openPersonal(keyring: Keyring, key: PersonKey, personal: string): PersonalDetails {
  const plain = openKey(keyring, key).open(DETAILS_PURPOSE, { version: 1, data: Buffer.from(personal, 'base64') });
  return JSON.parse(plain.toString());
}

/** The entries stay as they are: only the keys that open them are sealed again. Returns how many. */
export async function resealPersonKeys(tx: Transaction, keyring: Keyring, newest: number): Promise<number> {
  const keys = await tx.personKey.findMany({ where: { keyVersion: { lt: newest } } });
  for (const { id, email, keyVersion, sealed } of keys) {
    const plain = keyring.open(KEY_PURPOSE, { version: keyVersion, data: sealed }, email);
    const { version, data } = keyring.seal(KEY_PURPOSE, plain, email);
    await tx.personKey.updateMany({ where: { id }, data: { keyVersion: version, sealed: new Uint8Array(data) } });
  }
  return keys.length;
}

function openKey(keyring: Keyring, { email, keyVersion, sealed }: PersonKey): Keyring {
  return parseKeyring(keyring.open(KEY_PURPOSE, { version: keyVersion, data: sealed }, email).toString());
}
