import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { Fault } from './errors.js';

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export interface Sealed {
  version: number;
  /** Nonce, ciphertext and tag. */
  data: Uint8Array;
}

/** Each `purpose` has its own sub-key, so that what is sealed or signed for one is useless for another. */
export interface Keyring {
  /** Ascending. The last seals and signs; the others are kept for what they sealed. */
  versions: number[];
  /** `associated` is not stored, and must be the same to open: it ties the result to its row or owner. */
  seal(purpose: string, plain: Uint8Array, associated?: string): Sealed;
  open(purpose: string, sealed: Sealed, associated?: string): Buffer;
  /** HMAC-SHA-256 in hex. Give `version` to check one that was made earlier. */
  mac(purpose: string, message: Uint8Array | string, version?: number): { version: number; mac: string };
}

/** The text of a keyring with one new key. */
export function generateKeys(version = 1): string {
  return `${version}:${randomBytes(KEY_BYTES).toString('base64')}\n`;
}

/** Reads keys written as `VERSION:BASE64`, separated by commas or white space. */
export function parseKeyring(text: string): Keyring {
  const keys = parseKeys(text);
  const versions = [...keys.keys()].sort((a, b) => a - b);
  const newest = Math.max(...versions);

  function subKey(use: 'seal' | 'mac', purpose: string, version: number): Buffer {
    const key = keys.get(version);
    if (!key) throw new Fault('unavailable', `The keyring has no key ${version}. Restore it from a backup.`);
    return Buffer.from(hkdfSync('sha256', key, '', `cadre/${use}/${purpose}`, KEY_BYTES));
  }

  return {
    versions,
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
        throw new Fault('invalid', `Key ${version} does not open this data: one of the two has changed.`, { cause });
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

function parseKeys(text: string): Map<number, Buffer> {
  const keys = new Map<number, Buffer>();
  for (const [index, entry] of text
    .split(/[\s,]+/)
    .filter(Boolean)
    .entries()) {
    const [, version, key] = /^([1-9]\d{0,8}):([\w+/-]{43}=?)$/.exec(entry) ?? [];
    if (!key) throw new Fault('invalid', `Entry ${index + 1} is not a version, a colon and 32 bytes in base64.`);
    if (keys.has(Number(version))) throw new Fault('invalid', `Key ${version} is there twice.`);
    keys.set(Number(version), Buffer.from(key, 'base64'));
  }
  if (keys.size === 0) throw new Fault('invalid', 'It holds no key.');
  return keys;
}
