import { createHmac, createPrivateKey, hkdfSync } from 'node:crypto';
import { defaultPayloadConverter } from '@temporalio/common';
import fc from 'fast-check';
import { compactDecrypt } from 'jose';
import { describe, expect, test } from 'vitest';
import { generateKeys, parseKeyring } from '../../domain/keyring.js';
import { apiKeysOf } from '../../domain/keys.js';
import { createPayloadCodec } from '../../integrations/payload-codec.js';

const first = generateKeys();
const keyring = parseKeyring(first);
const rotated = parseKeyring(`${generateKeys().replace('1:', '2:')},${first}`);
const secret = Buffer.from('the payroll');

describe('the keyring', () => {
  test('opens what it sealed, and refuses it with any bit changed or any length cut', () => {
    fc.assert(
      fc.property(fc.uint8Array(), fc.string(), fc.nat(), (plain, owner, at) => {
        const { version, data } = keyring.seal('test', plain, owner);
        expect(keyring.open('test', { version, data }, owner)).toEqual(Buffer.from(plain));
        const flipped = data.map((byte, index) => (index === at % data.length ? byte ^ (1 << (at % 8)) : byte));
        for (const damaged of [flipped, data.subarray(0, at % data.length)]) {
          expect(() => keyring.open('test', { version, data: damaged }, owner)).toThrow('does not open');
        }
      }),
      { seed: 1 },
    );
  });

  test('ties what it seals to its purpose, its owner and its key, and never seals alike twice', () => {
    const sealed = keyring.seal('credentials', secret, 'row 1');
    expect(() => keyring.open('audit', sealed, 'row 1')).toThrow('does not open');
    expect(() => keyring.open('credentials', sealed, 'row 2')).toThrow('does not open');
    expect(() => parseKeyring(generateKeys()).open('credentials', sealed, 'row 1')).toThrow('does not open');
    expect(keyring.seal('credentials', secret, 'row 1').data).not.toEqual(sealed.data);
    expect(keyring.mac('audit', 'entry').mac).not.toBe(keyring.mac('tokens', 'entry').mac);
  });

  test('after a key is added, uses the new one and still reads what the old one made', () => {
    expect(rotated.open('test', keyring.seal('test', secret))).toEqual(secret);
    expect(rotated.mac('audit', 'entry', 1)).toEqual(keyring.mac('audit', 'entry'));
    expect(rotated.mac('audit', 'entry').version).toBe(2);
    expect(() => keyring.open('test', rotated.seal('test', secret))).toThrow('has no key 2');
  });

  test.each([
    ['', 'holds no key'],
    [first.slice(0, 30), 'Entry 1 is not'],
    [first + first, 'Key 1 is there twice'],
  ])('refuses a damaged file (%#)', (text, problem) => {
    expect(() => parseKeyring(text)).toThrow(problem);
  });
});

describe("the API's keyring", () => {
  const text = apiKeysOf(first);
  const lesser = parseKeyring(text);

  test("has the sub-keys that Node's own HKDF gives, under which earlier releases sealed and signed", () => {
    const subKey = hkdfSync('sha256', Buffer.from(first.slice(2), 'base64'), '', 'cadre/mac/audit', 32);
    const expected = createHmac('sha256', Buffer.from(subKey)).update('entry').digest('hex');
    expect([keyring, lesser].map((each) => each.mac('audit', 'entry').mac)).toEqual([expected, expected]);
    expect(lesser.open('test', keyring.seal('test', secret))).toEqual(secret);
  });

  test('seals for workers, who open it in that place alone, unchanged, and after a rotation', async () => {
    const sealed = await lesser.sealForWorkers(secret, 'row 1');
    expect(await rotated.openAsWorker(sealed, 'row 1')).toEqual(secret);
    await expect(keyring.openAsWorker(sealed, 'row 2')).rejects.toThrow('does not open');
    const [header, ...rest] = sealed.split('.');
    const moved = Buffer.from(`${Buffer.from(header, 'base64url')}`.replace('row 1', 'row 2')).toString('base64url');
    await expect(keyring.openAsWorker([moved, ...rest].join('.'), 'row 2')).rejects.toThrow('does not open');
    await expect(lesser.openAsWorker(sealed, 'row 1')).rejects.toThrow('needs the full keyring');
  });

  test('holds nothing that opens it, taken either as a full key or as the private one', async () => {
    const sealed = await lesser.sealForWorkers(secret, 'row 1');
    const [extracted, x] = text.trim().split(':').slice(2);
    for (const d of [extracted, x]) {
      expect(Buffer.from(d, 'base64')).not.toEqual(Buffer.from(first.slice(2), 'base64'));
      await expect(parseKeyring(`1:${d}`).openAsWorker(sealed, 'row 1')).rejects.toThrow('does not open');
      const key = createPrivateKey({ key: { kty: 'OKP', crv: 'X25519', x, d }, format: 'jwk' });
      await expect(compactDecrypt(sealed, key)).rejects.toThrow('decryption operation failed');
    }
  });

  test('is not mixed with a full one', () => {
    expect(() => parseKeyring(text + generateKeys(2))).toThrow('mixes');
  });
});

describe('the payload codec', () => {
  const payload = defaultPayloadConverter.toPayload({ client: 'Example Bakery' });

  test('hides a payload, and restores it after the keys are rotated', async () => {
    const encoded = await createPayloadCodec(keyring).encode([payload]);
    expect(Buffer.from(encoded[0].data).toString('latin1')).not.toMatch(/Bakery|json/);
    const [decoded] = await createPayloadCodec(rotated).decode(encoded);
    expect(defaultPayloadConverter.fromPayload(decoded)).toEqual({ client: 'Example Bakery' });
    await expect(createPayloadCodec(parseKeyring(generateKeys())).decode(encoded)).rejects.toThrow('does not open');
  });

  test('passes on a plain payload that Temporal wrote itself', async () => {
    expect(await createPayloadCodec(keyring).decode([payload])).toEqual([payload]);
  });
});
