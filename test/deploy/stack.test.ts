import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import pg from 'pg';
import { FormData } from 'undici';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseKeyring } from '../../domain/keyring.js';
import { AGENCY, AGENCY_DATE } from '../support/agency.js';
import { until } from '../support/until.js';
import { visitor } from './support/https.js';
import { readProject } from './support/project.js';
import { stackOf } from './support/stack.js';

const URL = 'https://localhost:8443';
const PASSWORD = 'correct horse battery';
const secretOf = (link: string) => link.split('#')[1];
const project = readProject({ '.env': 'CADRE_HTTPS_PORT=8443\n' });
const stack = stackOf(project);
const file = (volume: string, name: string) => readFileSync(join(project.volume(volume), name), 'utf8');
const browser = (from?: string) =>
  visitor(URL, { ca: file('proxy-state', 'caddy/pki/authorities/local/root.crt'), family: 4 }, from);
const signIn = { email: 'ada@example.com', password: PASSWORD };
let admin: ReturnType<typeof browser>;

async function cadre(...args: string[]) {
  const { code, stdout, stderr } = await stack.run('cadre', args, { mounts: { '/exports': AGENCY } });
  expect(code, stderr).toBe(0);
  return stdout.trim();
}

async function sql(user: string, password: string, text: string, { database = 'cadre', tls = true } = {}) {
  const ssl = tls && { ca: file('api-secrets', 'postgres-ca.pem'), servername: 'postgres' };
  const client = new pg.Client({ host: '127.0.0.1', user, password: password.trim(), database, ssl });
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

async function analyzed(employeeId: string, date: string) {
  const { id } = (await admin(`POST /api/v1/employees/${employeeId}/runs`, { date })).body;
  return until(async () => {
    const { body } = await admin(`GET /api/v1/runs/${id}`);
    return body.run.finishedAt && body;
  });
}

beforeAll(() => stack.up());
afterAll(() => stack.down());

test('a link from the command makes the first owner, through the proxy, with a secure cookie', async () => {
  const link = await cadre('user', 'setup');
  expect(link.startsWith(`${URL}/`)).toBe(true);
  admin = browser();
  await until(() => admin('GET /healthz').catch(() => null)); // The proxy makes its certificate after it has started.
  expect((await admin('GET /')).text).toContain('<div id="root">');
  const made = await admin(
    'POST /api/v1/auth/setup',
    { token: secretOf(link), name: 'Ada', ...signIn },
    { Origin: URL },
  );
  expect(made.headers.get('Set-Cookie')).toMatch(/^__Host-.*; Secure/);
  expect(await stack.run('cadre', ['user', 'setup'])).toMatchObject({ code: 1, stdout: '' });
});

let employeeId: string;

test("a worker analyzes what was uploaded to the API, and the run links to Temporal's UI", async () => {
  const form = new FormData();
  form.set('file', new File([readFileSync(join(AGENCY, 'balance-sheet.csv'))], 'balance-sheet.csv'));
  ({ employeeId } = (await admin('POST /api/v1/sources/exports/files', form)).body);
  const { results, temporalUrl } = await analyzed(employeeId, AGENCY_DATE);
  expect(results.metrics).toContainEqual(expect.objectContaining({ key: 'cash', value: 404511.54 }));
  expect((await admin(`GET ${temporalUrl.replace(URL, '')}`)).text).toContain('/temporal/_app/');
});

test("the API has the keyring that reads no credential, and leaves the skills' repository to a worker", async () => {
  expect(file('api-keys', 'keys')).toMatch(/^1:api:/);
  expect(file('api-keys', 'keys')).not.toContain(file('keys', 'keys').trim().slice(2));
  const { status, text, body } = await admin('PUT /api/v1/skill-repository', { host: 'embedded' });
  expect(status, text).toBe(200);
  const made = readdirSync(join(project.volume('data'), 'repositories'));
  expect(made.map((name) => `/data/repositories/${name}`)).toEqual([body.url]);
});

test('the proxy has a certificate for a client that names no host, as one that visits an IP address does', async () => {
  const ca = file('proxy-state', 'caddy/pki/authorities/local/root.crt');
  const socket = connect({ host: '127.0.0.1', port: 8443, ca, checkServerIdentity: () => undefined });
  await once(socket, 'secureConnect');
  expect(socket.getPeerCertificate().subjectaltname).toBe('DNS:localhost');
  socket.destroy();
});

test("Temporal's UI is for a signed-in platform admin alone", async () => {
  const workflows = 'GET /temporal/api/v1/namespaces/cadre/workflows';
  await until(async () => (await admin(workflows)).text.includes('dailyAnalysis'));
  const guest = browser();
  const { status, headers } = await guest(workflows);
  expect([status, headers.get('Location')]).toEqual([302, '/']);

  const [organization] = (await admin('GET /api/v1/scopes')).body.items;
  const invitation = { email: 'grace@example.com', role: 'owner', scopeId: organization.id };
  const { url: link } = (await admin('POST /api/v1/invitations', invitation)).body;
  await guest('POST /api/v1/auth/invitation', { token: secretOf(link), name: 'Grace', password: PASSWORD });
  expect([(await guest('GET /api/v1/people')).status, (await guest(workflows)).status]).toEqual([200, 403]);
});

test("wrong passwords count against the caller's address, not the proxy's or one that the caller wrote", async () => {
  const wrong = { ...signIn, password: 'not the password' };
  await browser('127.0.0.9')('POST /api/v1/auth/sign-in', wrong, { 'X-Forwarded-For': '192.0.2.1' });
  const rows = await sql(
    'cadre',
    file('worker-secrets', 'cadre.password'),
    'SELECT key FROM "AttemptCounter" WHERE attempts > 0',
  );
  const keyring = parseKeyring(file('keys', 'keys'));
  const counted = ['127.0.0.9', '127.0.0.1', '192.0.2.1'].filter((address) =>
    rows.some(({ key }) => key === keyring.mac('sign-in-attempts', `address:${address}`).mac),
  );
  expect(counted).toEqual(['127.0.0.9']);
});

test("the API answers the proxy's certificate and no other", async () => {
  const trust = { ca: file('proxy-secrets', 'api-ca.pem'), servername: 'api' };
  const pair = (volume: string, name: string) => ({
    cert: file(volume, `${name}.pem`),
    key: file(volume, `${name}.key`),
  });
  const ask = (identity: object) => visitor('https://127.0.0.1:7420', { ...trust, ...identity })('GET /healthz');
  expect((await ask(pair('proxy-secrets', 'api'))).status).toBe(200);
  await expect(ask({})).rejects.toThrow('fetch failed');
  await expect(ask(pair('worker-secrets', 'temporal'))).rejects.toThrow('fetch failed');
});

test("Temporal refuses a client with no certificate, or with the proxy's", async () => {
  const none = await stack.run('cadre', ['worker'], { env: { TEMPORAL_TLS_CERT: '', TEMPORAL_TLS_KEY: '' } });
  expect([none.code, none.stderr]).toEqual([1, expect.stringContaining('asks for a client certificate')]);
  const env = { TEMPORAL_TLS_CERT: '/proxy/api.pem', TEMPORAL_TLS_KEY: '/proxy/api.key' };
  const other = await stack.run('cadre', ['worker'], { env, mounts: { '/proxy': project.volume('proxy-secrets') } });
  expect([other.code, other.stderr]).toEqual([1, expect.stringContaining("refuses Cadre's certificate")]);
});

test('PostgreSQL wants TLS and a password, and keeps each role to its own work', async () => {
  const [api, temporal] = [file('api-secrets', 'cadre_api.password'), file('temporal-secrets', 'temporal.password')];
  expect(await sql('cadre_api', api, 'SELECT extname FROM pg_extension')).toContainEqual({ extname: 'vector' });
  await expect(sql('cadre_api', api, 'SELECT', { tls: false })).rejects.toThrow('no encryption');
  await expect(sql('cadre', api, 'SELECT')).rejects.toThrow('password authentication failed');
  await expect(sql('temporal', temporal, 'SELECT')).rejects.toThrow('no pg_hba.conf entry');
  await expect(sql('postgres', api, 'SELECT')).rejects.toThrow('no pg_hba.conf entry');
  await expect(sql('cadre_api', api, 'ALTER TABLE "AuditEvent" DISABLE TRIGGER USER')).rejects.toThrow('must be owner');
});

test("the parser's sandbox is whole although the container may make no namespace", async () => {
  const { sandbox } = JSON.parse(await cadre('extract', '/exports/people.csv', '--json'));
  expect(sandbox).toEqual({ level: 'full', lacks: [] });
});

test('everything stops with 0, and comes back from a backup with every password and certificate renewed', async () => {
  await cadre('backup');
  const secrets = () => [
    file('worker-secrets', 'cadre.password'),
    file('api-secrets', 'api-ca.pem'),
    file('keys', 'keys'),
  ];
  const before = secrets();
  const stopped = await stack.down();
  expect(stopped.filter(([name, code]) => code !== 0 && name !== 'temporal-ui')).toEqual([]); // It ends by the signal.
  expect((await stack.run('secrets', ['--renew'])).code).toBe(0);
  expect(secrets().map((text, index) => text === before[index])).toEqual([false, false, true]);

  await stack.up(['postgres']);
  await expect(sql('cadre', before[0], 'SELECT')).rejects.toThrow('password authentication failed');
  expect(await cadre('audit', 'verify')).toContain('default');

  await stack.down();
  for (const volume of ['postgres', 'data', 'api-keys', 'stand-in'])
    rmSync(project.volume(volume), { recursive: true });
  await stack.up(['postgres']);
  expect(await cadre('restore', '/backups')).toContain('is halted');
  await stack.up();
  await cadre('resume');
  // It has the upload, and the day before to compare with.
  expect((await analyzed(employeeId, '2026-12-16')).run.status).toBe('unchanged');
});
