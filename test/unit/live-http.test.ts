import { expect, test } from 'vitest';
import { z } from 'zod';
import { createHttp } from '../../integrations/sources/live/http.js';
import { oauthBearer } from '../../integrations/sources/live/oauth.js';
import { liveContextOf, serveForTest } from '../support/live-source.js';

const TOKEN = 'a-token-nobody-may-see';

async function serviceOf(listener, service = {}, context = liveContextOf({})) {
  const url = await serveForTest(listener);
  return createHttp(context, { name: 'Acme', baseUrl: `${url}/v2`, headers: { 'X-Token': TOKEN }, ...service });
}

test('a path is below the base URL, and a link or redirect on the same host is followed', async () => {
  const http = await serviceOf(({ url, headers }, reply) =>
    url === '/v2/old' ? reply.writeHead(302, { Location: '/new' }).end() : reply.end(`${headers.host}${url}`),
  );
  const seen = (await http('/things', { query: { q: 'a&b', none: undefined } })).bytes.toString();
  expect(seen).toMatch(/\d\/v2\/things\?q=a%26b$/);
  expect((await http(`http://${seen}`)).bytes.toString()).toBe(seen);
  expect((await http('old')).bytes.toString()).toMatch(/\d\/new$/);
});

test('no request goes to another host, by link or by redirect', async () => {
  let reached = 0;
  const other = await serveForTest((_, reply) => reply.end(`${++reached}`));
  const http = await serviceOf((_, reply) => reply.writeHead(307, { Location: other }).end());
  for (const target of ['moved', `${other}/next`, other.replace('http:', '')])
    await expect(http(target)).rejects.toMatchObject({
      failure: 'refused',
      message: expect.stringContaining('another host'),
    });
  expect(reached).toBe(0);
});

test.each([
  [401, {}, { failure: 'dead' }],
  [403, {}, { failure: 'refused' }],
  [404, {}, { failure: 'refused' }],
  [302, { Location: '/loop' }, { failure: 'refused' }],
  [429, { 'Retry-After': '7' }, { failure: 'passing', retryAfterMs: 7000 }],
  [429, { 'Retry-After': 'soon' }, { failure: 'passing', retryAfterMs: undefined }],
  [503, {}, { failure: 'passing' }],
])('%i with %o is classified, and its body is not quoted', async (status, headers, expected) => {
  const http = await serviceOf((_, reply) => reply.writeHead(status, headers).end(TOKEN));
  const error = await http('x').catch((caught) => caught);
  expect(error).toMatchObject(expected);
  expect(error.message).not.toContain(TOKEN);
});

test('a reply that is too large, too slow, cut off or not the expected JSON is a failure', async () => {
  const http = await serviceOf(({ url }, reply) => {
    if (url === '/v2/large') reply.end('x'.repeat(2000));
    else if (url === '/v2/slow') reply.write('{');
    else if (url === '/v2/cut') reply.write('{"items":[', () => reply.destroy());
    else reply.end(url === '/v2/login' ? '<html>Log in</html>' : '{"items":null}');
  });
  const items = z.object({ items: z.array(z.string()) });
  await expect(http('large', { maxBytes: 1000 })).rejects.toThrow('over 1,000 bytes');
  await expect(http('slow', { timeoutMs: 50 })).rejects.toThrow('did not answer');
  await expect(http('cut')).rejects.toMatchObject({ failure: 'passing' });
  await expect(http('login').then((reply) => reply.json(items))).rejects.toThrow('other than its data');
  await expect(http('odd').then((reply) => reply.json(items))).rejects.toThrow('cannot read, at items');
});

test("cancellation ends a request with the signal's reason", async () => {
  const controller = new AbortController();
  const reason = new Error('cancelled');
  const http = await serviceOf(() => controller.abort(reason), {}, liveContextOf({}, { signal: controller.signal }));
  await expect(http('x')).rejects.toBe(reason);
});

test('requests that find their token rejected share one renewal, and the refresh token is kept if none comes', async () => {
  let renewals = 0;
  const tokenUrl = await serveForTest((_, reply) => reply.end(JSON.stringify({ access_token: `new-${++renewals}` })));
  const secret = { clientSecret: 's', refreshToken: 'r', accessToken: 'old', expiresAt: Date.now() + 3_600_000 };
  const context = liveContextOf(secret);
  const client = { name: 'Acme', oauth: { clientAuth: 'body' }, config: { clientId: 'c', tokenUrl } };
  const http = await serviceOf(
    ({ headers }, reply) => reply.writeHead(headers.authorization === 'Bearer new-1' ? 200 : 401).end(),
    { bearer: oauthBearer(client, { ...context, secret }) },
    context,
  );
  await Promise.all([http('a'), http('b'), http('c')]);
  expect(renewals).toBe(1);
  expect(context.link.secret).toMatchObject({ accessToken: 'new-1', refreshToken: 'r' });
});
