import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot, readSettings } from '../../settings.js';

test('an empty variable is the same as an unset one', () => {
  const settings = readSettings({ CADRE_HOME: '', CADRE_ORG: ' ', PORT: '', DATABASE_URL: '', CADRE_KEYS: '' });
  expect(settings).toEqual(readSettings({}));
  expect(settings).toMatchObject({ home: join(homedir(), '.cadre'), organization: 'default', host: '127.0.0.1' });
});

test('paths become absolute, and a tilde that the shell left alone means the home folder', () => {
  expect(readSettings({ CADRE_HOME: 'my data/' }).home).toBe(resolve('my data'));
  expect(readSettings({ CADRE_HOME: '~/work' }).home).toBe(join(homedir(), 'work'));
  expect(existsSync(join(packageRoot, 'package.json'))).toBe(true);
});

test('CADRE_KEYS is the keys themselves or the file that holds them', () => {
  expect(readSettings({ CADRE_KEYS: '1:abc' }).keys).toEqual({ text: '1:abc' });
  expect(readSettings({ CADRE_KEYS: '/run/secrets/keys' }).keys).toEqual({ file: '/run/secrets/keys' });
});

test.each([
  ['PORT', '80a'],
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://user:hunter2@db/cadre'],
  ['TEMPORAL_ADDRESS', 'http://localhost:7233'],
  ['CADRE_URL', 'javascript:alert(1)'],
  ['CADRE_ORG', '../other'],
  ['CADRE_LOG_LEVEL', 'loud'],
  ['CADRE_DRAIN_SECONDS', '1m'],
  ['CADRE_TLS_CLIENT_CA', '/without/a/certificate'],
  ['DATABASE_PASSWORD_FILE', '/without/an/address'],
  ['TEMPORAL_TLS_CERT', '/without/a/key'],
  ['TEMPORAL_TLS_SERVER_NAME', 'temporal:7233'],
  ['CADRE_KEYS', Buffer.alloc(32, 7).toString('base64')],
])('a bad %s is refused by name, without repeating its value', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must be`));
  expect(() => readSettings({ [name]: value })).not.toThrow(value);
});
