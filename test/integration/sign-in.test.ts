import { beforeAll, describe, expect, test } from 'vitest';
import type { Organization } from '../../store/organizations.js';
import { setupLink } from '../../store/people/setup.js';
import { type Api, caller, PASSWORD, serveApi } from '../support/api.js';
import { createDeployment } from '../support/deployment.js';
import { secretOf, servedForFile } from '../support/served.js';

const servers = servedForFile();
let api: Api;
let acme: Organization;

beforeAll(async () => {
  api = servers.api;
  acme = await servers.organization('acme');
});

const signIn = (email: string, password = PASSWORD, headers = {}, browser = api.nobody()) =>
  browser('POST /api/v1/auth/sign-in', { body: { email, password }, headers });

test('the newest setup link makes one platform admin and owner, once, even when two people use it together', async () => {
  const stale = secretOf(await setupLink(servers.db, api.url));
  const token = secretOf(await setupLink(servers.db, api.url));
  const inspect = (token: string) => api.nobody()('POST /api/v1/auth/link', { body: { kind: 'setup', token } });
  expect([(await inspect(stale)).status, (await inspect(token)).status]).toEqual([404, 200]);
  expect(JSON.stringify(await servers.db.oneTimeLink.findMany())).not.toContain(token);

  const browsers = [api.nobody(), api.nobody()];
  const replies = await Promise.all(
    browsers.map((browser, index) =>
      browser('POST /api/v1/auth/setup', {
        body: { token, name: 'Ada', email: ` Ada${index}@Example.com`, password: PASSWORD },
      }),
    ),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([204, 404]);
  const winner = replies.findIndex(({ status }) => status === 204);
  const { body: me } = await browsers[winner]('GET /api/v1/me');
  expect(me.user).toMatchObject({ email: `ada${winner}@example.com`, platformAdmin: true });
  expect(me.organization.slug).toBe('acme');
  expect(await servers.db.membership.findMany()).toMatchObject([{ userId: me.user.id, role: 'owner' }]);
  expect(await setupLink(servers.db, api.url)).toBeNull();
});

test('signing in and out is audited, and the cookie is closed to scripts and dead afterwards', async () => {
  const { id, email } = await api.as('viewer', acme);
  const browser = api.nobody();
  const { headers } = await signIn(email.toUpperCase(), PASSWORD, {}, browser);
  expect(headers.getSetCookie()).toEqual([expect.stringMatching(/^cadre-\w{8}=.*; HttpOnly; SameSite=Lax$/)]);
  const copy = caller(api.url, { ...browser.headers });
  expect((await copy('GET /api/v1/me')).status).toBe(200);

  expect((await browser('POST /api/v1/auth/sign-out')).status).toBe(204);
  expect((await copy('GET /api/v1/me')).status).toBe(401);
  const entries = await servers.db.auditEvent.findMany({ where: { actorId: id }, orderBy: { sequence: 'asc' } });
  expect(entries.map(({ action }) => action)).toEqual(['session.started', 'session.ended']);
});

test('an expired session opens nothing', async () => {
  const person = await api.as('viewer', acme);
  await servers.db.session.updateMany({ where: { userId: person.id }, data: { expiresAt: new Date(0) } });
  expect((await person('GET /api/v1/me')).status).toBe(401);
});

test('an unknown email gets the same answer as a wrong password, and nobody can sign up', async () => {
  const { email } = await api.as('viewer', acme);
  const [wrong, unknown] = [await signIn(email, 'not the password'), await signIn('nobody@example.com')];
  expect(wrong.status).toBe(401);
  expect(unknown.body).toEqual(wrong.body);
  const body = { name: 'Eve', email: 'eve@example.com', password: PASSWORD };
  expect((await api.nobody()('POST /api/auth/sign-up/email', { body })).status).toBe(404);
});

test("changing a password needs the present one, and ends the person's other sessions", async () => {
  const laptop = await api.as('member', acme);
  const phone = await api.signedIn(laptop.id);
  const change = (currentPassword: string, newPassword = 'a much better phrase') =>
    laptop('POST /api/v1/auth/password', { body: { currentPassword, newPassword } });
  expect((await change('a guess')).status).toBe(400);
  expect((await change(PASSWORD, 'short')).body.errors).toMatchObject([{ path: 'newPassword' }]);
  expect((await change(PASSWORD)).status).toBe(204);
  expect([(await laptop('GET /api/v1/me')).status, (await phone('GET /api/v1/me')).status]).toEqual([200, 401]);
  expect((await signIn(laptop.email)).status).toBe(401);
});

describe('wrong passwords', () => {
  test('ten stop an account, even sent at once, until the quarter hour is over', async () => {
    const { email } = await api.as('viewer', acme);
    const replies = await Promise.all(Array.from({ length: 13 }, () => signIn(email, 'a guess')));
    expect(replies.filter(({ status }) => status === 401)).toHaveLength(10);
    const refused = await signIn(email);
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(800);

    await servers.db.attemptCounter.updateMany({ data: { endsAt: new Date(0) } });
    expect((await signIn(email)).status).toBe(204);
  });

  test('a hundred stop an address, whatever its headers claim', async () => {
    await servers.db.attemptCounter.updateMany({ data: { attempts: 99 } });
    const from = (last: number) =>
      signIn(`guess${last}@example.com`, PASSWORD, {
        'X-Forwarded-For': `192.0.2.${last}`,
        'X-Real-IP': `192.0.2.${last}`,
      });
    expect([(await from(1)).status, (await from(2)).status]).toEqual([401, 429]);
    await servers.db.attemptCounter.deleteMany();
  });
});

test.each([
  [{ 'Sec-Fetch-Site': 'cross-site' }, 403],
  [{ 'Sec-Fetch-Site': 'same-site', Origin: 'http://127.0.0.1:1' }, 403],
  [{ Origin: 'https://elsewhere.example' }, 403],
  [{ Origin: 'null' }, 403],
  [{ 'Sec-Fetch-Site': 'same-origin' }, 204],
])('a write with a cookie and %o gets %i', async (headers, status) => {
  const person = await api.as('viewer', acme);
  expect((await signIn(person.email, PASSWORD, headers)).status).toBe(status);
  expect((await person('POST /api/v1/auth/sign-out', { headers })).status).toBe(status);
});

test('sign-in works at localhost too, and an empty deployment behind https is set up with a secure cookie of its own name', async () => {
  const { email } = await api.as('viewer', acme);
  const local = api.url.replace('127.0.0.1', 'localhost');
  const here = await signIn(email, PASSWORD, { Origin: local }, caller(local));
  expect(here.status).toBe(204);

  const other = await createDeployment({ CADRE_URL: 'https://cadre.example.com' });
  const otherServers = await other.open();
  const proxied = await serveApi(otherServers);
  const browser = proxied.nobody();
  const { headers } = await browser('POST /api/v1/auth/setup', {
    body: { token: secretOf(await setupLink(otherServers.db, proxied.url)), name: 'Ada', email, password: PASSWORD },
    headers: { Origin: 'https://cadre.example.com' },
  });
  expect((await browser('GET /api/v1/me')).body.organization.slug).toBe('default');
  await proxied.close();
  await other.close();
  expect(headers.get('Set-Cookie')).toMatch(/^__Host-cadre-.*; Secure/);
  expect(headers.get('Set-Cookie')).not.toContain(here.headers.get('Set-Cookie')?.split('=')[0]);
});
