import { createCipheriv, createDecipheriv, createHmac, type KeyObject, randomBytes } from 'node:crypto';
import { Fault } from './errors.js';
import { type Key, parseKeys, subKeyOf } from './keys.js';

export { generateKeys } from './keys.js';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const JWE = { alg: 'ECDH-ES', enc: 'A256GCM' };

export interface Sealed {
  version: number;
  /** Nonce, ciphertext and tag. */
  data: Uint8Array;
}

/** Each `purpose` has its own sub-key, so that what is sealed or signed for one is useless for another. */
export interface Keyring {
  /** Ascending. The last seals and signs; the others are kept for what they sealed. */
  versions: number[];
  /** False for the API's keyring, which has no private key. */
  full: boolean;
  /** `associated` is not stored, and must be the same to open: it ties the result to its row or owner. */
  seal(purpose: string, plain: Uint8Array, associated?: string): Sealed;
  open(purpose: string, sealed: Sealed, associated?: string): Buffer;
  /** A compact JWE to the newest key's public half. Its header names `place`, the only one where it opens. */
  sealForWorkers(plain: Uint8Array, place: string): Promise<string>;
  openAsWorker(sealed: string, place: string): Promise<Buffer>;
  /** HMAC-SHA-256 in hex. Give `version` to check one that was made earlier. */
  mac(purpose: string, message: Uint8Array | string, version?: number): { version: number; mac: string };
}

function unopened(version: number, cause: unknown): Fault {
  return new Fault('invalid', `Key ${version} does not open this data: one of the two has changed.`, { cause });
}

export function parseKeyring(text: string): Keyring {
  const { keys, full } = parseKeys(text);
  const versions = [...keys.keys()].sort((a, b) => a - b);
  const newest = Math.max(...versions);

  function keyOf(version: number): Key {
    const key = keys.get(version);
    if (key) return key;
    const advice = full ? 'Restore it from a backup.' : 'Make it again with: cadre keys api';
    throw new Fault('unavailable', `The keyring has no key ${version}. ${advice}`);
  }
  const subKey = (use: 'seal' | 'mac', purpose: string, version: number): Buffer =>
    subKeyOf(keyOf(version), `cadre/${use}/${purpose}`);

  return {
    versions,
    full,
    seal(purpose, plain, associated = ''): Sealed {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv('aes-256-gcm', subKey('seal', purpose, newest), nonce);
      cipher.setAAD(Buffer.from(associated));
      const data = Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
      return { version: newest, data };
    },
    open(purpose, { version, data }, associated = ''): Buffer {
      const key = subKey('seal', purpose, version);
      try {
        const nonce = data.subarray(0, NONCE_BYTES);
        const decipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG_BYTES });
        decipher.setAAD(Buffer.from(associated)).setAuthTag(data.subarray(-TAG_BYTES));
        return Buffer.concat([decipher.update(data.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
      } catch (cause) {
        throw unopened(version, cause);
      }
    },
    async sealForWorkers(plain, place): Promise<string> {
      const { CompactEncrypt } = await import('jose');
      const header = { ...JWE, kid: `${newest}`, place };
      return new CompactEncrypt(plain).setProtectedHeader(header).encrypt(keyOf(newest).publicKey);
    },
    async openAsWorker(sealed, place): Promise<Buffer> {
      requireFullKeyring({ full }, 'Opening a credential');
      const { compactDecrypt, decodeProtectedHeader } = await import('jose');
      let version = newest;
      try {
        version = Number(decodeProtectedHeader(sealed).kid);
        const only = { keyManagementAlgorithms: [JWE.alg], contentEncryptionAlgorithms: [JWE.enc] };
        const { plaintext, protectedHeader } = await compactDecrypt(
          sealed,
          keyOf(version).privateKey as KeyObject,
          only,
        );
        if (protectedHeader.place !== place) throw new Error('It was sealed for another place.');
        return Buffer.from(plaintext);
      } catch (cause) {
        throw cause instanceof Fault ? cause : unopened(version, cause);
      }
    },
    mac: (purpose, message, version = newest) => ({
      version,
      mac: createHmac('sha256', subKey('mac', purpose, version))
        .update(message)
        .digest('hex'),
    }),
  };
}

export function requireFullKeyring({ full }: Pick<Keyring, 'full'>, who: string): void {
  if (full) return;
  const advice = 'Set CADRE_KEYS to the full keyring, which `cadre keys api` made this one from.';
  throw new Fault(
    'invalid',
    `${who} needs the full keyring, and was given the API's, which opens no credential. ${advice}`,
  );
}

/** The same keys, for code that must also work under the API's keyring. A slip then shows wherever it runs. */
export function sealingOnly(keyring: Keyring): Keyring {
  const openAsWorker = () => Promise.reject(new Error('A route opens no credential. Make it an errand.'));
  return Object.create(keyring, { openAsWorker: { value: openAsWorker } });
}
