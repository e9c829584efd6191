import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OpenAPIHono } from '@hono/zod-openapi';
import { afterEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createClient } from '../../api/client.js';
import { attachedFile } from '../../api/frame/fields.js';
import { mountRoutes } from '../../api/frame/mount.js';
import { problemReply } from '../../api/frame/problems.js';
import { route } from '../../api/frame/route.js';
import { servePortal } from '../../api/portal.js';
import { createAuth } from '../../api/sign-in/auth.js';
import { createPayloadCodec } from '../../integrations/payload-codec.js';
import { scratchFolder } from '../support/deployment.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();
afterEach(() => void vi.unstubAllGlobals());

async function appWith(...routes) {
  const services = { ...served, baseUrl: () => served.api.url, ready: () => true };
  const app = new OpenAPIHono().onError((error, c) => problemReply(c, error, served.log));
  mountRoutes(app, routes, { services, auth: await createAuth(services) });
  return app;
}

test.each([{}, { access: 'outputs.view' }, { access: 'anything', over: 'organization' }])(
  'a route declared with %o stops the start',
  (access) => expect(appWith({ endpoint: 'GET /x', ...access })).rejects.toThrow('must be public, signed-in, or name'),
);

test('a managed employee is configured by a platform admin alone', async () => {
  const acme = await served.organization();
  const over = () => ({ teamId: acme.team.id, managed: true });
  const app = await appWith(
    route({ endpoint: 'PUT /x', summary: '', access: 'employee.configure', over, handle() {} }),
  );
  const as = async (role) =>
    (await app.request('/x', { method: 'PUT', headers: (await served.api.as(role, acme)).headers })).status;
  expect([await as('owner'), await as('platform_admin')]).toEqual([403, 204]);
});

test('bad input gets a problem that says what is wrong, and a caller without the right learns nothing of it', async () => {
  const acme = await served.organization();
  const [owner, viewer] = [await served.api.as('owner', acme), await served.api.as('viewer', acme)];
  const cursor = (key: unknown) => ({ query: { cursor: Buffer.from(JSON.stringify(key)).toString('base64url') } });
  const cases = [
    ['POST /api/v1/teams', { body: '{"name":' }, 400],
    ['POST /api/v1/teams', { body: 'null' }, 400],
    ['POST /api/v1/teams', { body: { name: 'a\0' } }, 400],
    ['POST /api/v1/teams', { body: { name: '\ud800' } }, 400],
    ['POST /api/v1/teams', { body: `${'['.repeat(100_000)}${']'.repeat(100_000)}` }, 400],
    ['POST /api/v1/teams', { body: { name: 'Design' } }, 409],
    ['POST /api/v1/teams', { body: { name: 'a'.repeat(2 ** 20) } }, 413],
    ['POST /api/v1/teams', { body: 'name=a', headers: { 'Content-Type': 'text/plain' } }, 415],
    ['GET /api/v1/people', { query: { cursor: '!' } }, 400],
    ['GET /api/v1/people', cursor('1'), 400],
    ['GET /api/v1/audit', cursor(2 ** 40), 400],
    ['GET /api/v1/audit', { query: { limit: 1000 } }, 400],
    ['GET /api/v1/audit', { query: { actor: '\0' } }, 400],
    ['GET /api/v1/audit', { query: { from: '2026-02-30' } }, 400],
    ['DELETE /api/v1/people/{id}', { params: { id: '1\0' } }, 404],
  ] as const;
  for (const [endpoint, request, status] of cases) {
    expect.soft((await owner(endpoint, request)).body, endpoint).toMatchObject({ status, detail: expect.any(String) });
    expect.soft((await viewer(endpoint, request)).status, endpoint).toBe(403);
  }
});

test('replies are not stored, framed or sniffed, and an unknown route is a problem', async () => {
  const { headers, body } = await served.api.nobody()('GET /api/v1/nothing');
  expect(body).toMatchObject({ status: 404, title: 'Not Found' });
  expect(Object.fromEntries(headers)).toMatchObject({
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringMatching(/^default-src 'self'(?!.*unsafe).*frame-ancestors 'none'/),
  });
});

test('the client sends parameters and files, and throws what a problem says', async () => {
  const app = await appWith(
    route({
      endpoint: 'POST /x/{name}',
      summary: '',
      access: 'public',
      params: z.object({ name: z.string() }),
      multipart: true,
      maxBodyBytes: 2 * 2 ** 20,
      body: z.object({ file: attachedFile }),
      response: z.object({ name: z.string(), size: z.number() }),
      handle: ({ params, body }) => ({ ...params, size: body.file.size, undeclared: true }),
    }),
  );
  vi.stubGlobal('fetch', app.request);
  const upload = (bytes: number) =>
    createClient(() => 'zoë')('POST /x/{name}', {
      params: { name: 'a/b?' },
      body: { file: new File([Buffer.alloc(bytes)], 'a.csv') },
    });
  expect(await upload(1_500_000)).toEqual({ name: 'a/b?', size: 1_500_000 });
  await expect(upload(3_000_000)).rejects.toThrow('larger than 2 MB');
  const document = app.getOpenAPI31Document({ openapi: '3.1.0', info: { title: '', version: '' } });
  expect(JSON.stringify(document)).toContain('"format":"binary"');
});

test("a page's address gets the portal, a missing asset does not, and nothing outside its folder is served", async () => {
  const root = join(scratchFolder(), 'web');
  mkdirSync(join(root, 'assets'), { recursive: true });
  for (const file of ['index.html', 'assets/a.js', '../keys']) writeFileSync(join(root, file), file);
  const app = await appWith();
  servePortal(app, root);
  const get = async (path: string) => {
    const response = await app.request(path);
    return [response.ok ? await response.text() : response.status, response.headers.get('Cache-Control')];
  };
  for (const page of ['/', '/runs/1', '/..%2fkeys', '/%00'])
    expect(await get(page)).toEqual(['index.html', 'no-cache']);
  expect(await get('/assets/a.js')).toEqual(['assets/a.js', expect.stringContaining('immutable')]);
  expect(await get('/assets/old.js')).toEqual([404, 'no-cache']);
});

test("the codec decodes for the Temporal UI's origin, and for no other", async () => {
  const admin = await served.api.as('platform_admin', await served.organization());
  const [sealed] = await createPayloadCodec(served.keyring).encode([{ data: Buffer.from('hello') }]);
  const base64 = (bytes) => Buffer.from(bytes).toString('base64');
  const metadata = Object.fromEntries(Object.entries(sealed.metadata).map(([key, value]) => [key, base64(value)]));
  const from = (Origin: string) =>
    admin('POST /codec/decode', {
      body: { payloads: [{ metadata, data: base64(sealed.data) }] },
      headers: { Origin, 'Sec-Fetch-Site': 'same-site' },
    });
  const [ui, other] = [await from(served.temporalUiUrl), await from('http://127.0.0.1:1')];
  expect(ui.body.payloads).toMatchObject([{ data: base64('hello') }]);
  expect(ui.headers.get('Access-Control-Allow-Origin')).toBe(served.temporalUiUrl);
  expect([other.status, other.headers.get('Access-Control-Allow-Origin')]).toEqual([403, null]);
});
