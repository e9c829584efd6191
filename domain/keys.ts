import { createHmac, createPrivateKey, createPublicKey, hkdfSync, type KeyObject, randomBytes } from 'node:crypto';
import { Fault } from './errors.js';

const KEY_BYTES = 32;
/** What stands before the 32 bytes of an X25519 key in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b656e04220420', 'hex');
const BYTES = String.raw`([\w+/-]{43}=?)`;
const ENTRY = new RegExp(String.raw`^([1-9]\d{0,8}):(?:${BYTES}|api:${BYTES}:${BYTES})$`);

/** One version of a keyring. The API's has no `privateKey`, and nothing from which it follows. */
export interface Key {
  /** The key after HKDF's first, one-way step. Every sub-key is expanded from it. */
  extracted: Buffer;
  publicKey: KeyObject;
  privateKey?: KeyObject;
}

/** The text of a keyring with one new key. */
export function generateKeys(version = 1): string {
  return `${version}:${randomBytes(KEY_BYTES).toString('base64')}\n`;
}

/** HKDF-SHA-256 (RFC 5869) with no salt, in its two steps, which `hkdfSync` does not offer apart. */
const extract = (secret: Buffer): Buffer => createHmac('sha256', '').update(secret).digest();

export function subKeyOf({ extracted }: Key, info: string): Buffer {
  return createHmac('sha256', extracted).update(info).update(Uint8Array.of(1)).digest();
}

function fullKey(secret: Buffer): Key {
  let privateKey: KeyObject | undefined;
  // Made when first needed, since each person in the audit log has a keyring that never needs it.
  function derive(): KeyObject {
    // It has a salt of its own, so it does not follow from `extracted`.
    const seed = Buffer.from(hkdfSync('sha256', secret, 'cadre/workers', 'x25519', KEY_BYTES));
    return createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  }
  return {
    extracted: extract(secret),
    get privateKey(): KeyObject {
      privateKey ??= derive();
      return privateKey;
    },
    get publicKey(): KeyObject {
      return createPublicKey(this.privateKey as KeyObject);
    },
  };
}

function apiKey(extracted: Buffer, x: Buffer): Key {
  const key = { kty: 'OKP', crv: 'X25519', x: x.toString('base64url') };
  return { extracted, publicKey: createPublicKey({ key, format: 'jwk' }) };
}

/** Reads keys written as `VERSION:BASE64`, or as `apiKeysOf` writes them, separated by commas or white space. */
export function parseKeys(text: string): { keys: Map<number, Key>; full: boolean } {
  const keys = new Map<number, Key>();
  const bytes = (base64 = ''): Buffer => Buffer.from(base64, 'base64');
  const entries = text.split(/[\s,]+/).filter(Boolean);
  for (const [index, entry] of entries.entries()) {
    const [, version, secret, extracted, x] = ENTRY.exec(entry) ?? [];
    if (!version) throw new Fault('invalid', `Entry ${index + 1} is not a version, a colon and 32 bytes in base64.`);
    if (keys.has(Number(version))) throw new Fault('invalid', `Key ${version} is there twice.`);
    keys.set(Number(version), secret ? fullKey(bytes(secret)) : apiKey(bytes(extracted), bytes(x)));
  }
  if (keys.size === 0) throw new Fault('invalid', 'It holds no key.');
  const lesser = entries.filter((entry) => entry.includes(':api:')).length;
  if (lesser > 0 && lesser < keys.size) throw new Fault('invalid', "It mixes the API's keys with full ones.");
  return { keys, full: lesser === 0 };
}

/** The text of the API's keyring: all that a keyring can do, but for opening what is sealed for workers. */
export function apiKeysOf(text: string): string {
  const line = ([version, { extracted, publicKey }]: [number, Key]): string =>
    `${version}:api:${extracted.toString('base64url')}:${publicKey.export({ format: 'jwk' }).x}\n`;
  return [...parseKeys(text).keys].map(line).join('');
}
