import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { agencyBooks, aging, type Books, statement } from './fake-quickbooks-books.js';

const REALM = '9130357';
const CLIENT = { id: 'app-client-id', secret: 'app-client-secret' };

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body: unknown;
}

const fault = (code: string, type = 'ValidationFault') => ({
  Fault: { Error: [{ Message: 'No', Detail: 'No', code }], type },
});
const xmlFault = (code: string, type: string) =>
  `<?xml version="1.0"?>\n<IntuitResponse>\n  <Fault type="${type}">\n    <Error code="${code}"><Message>No</Message></Error>\n  </Fault>\n</IntuitResponse>`;

export const FAULTS = {
  throttled: { status: 429, headers: { 'Retry-After': '1' }, body: xmlFault('3001', 'SERVICE') },
  throttledAs403: { status: 403, body: xmlFault('3001', 'SERVICE') },
  down: { status: 503, headers: { 'Retry-After': '1' }, body: '<html>Service Unavailable</html>' },
  inside200: { body: fault('5020') },
  insideQuery: { body: { QueryResponse: fault('4001') } },
  xmlInside200: { body: xmlFault('4001', 'ValidationFault') },
  systemInside200: { body: fault('10000', 'SystemFault') },
  xml401: { status: 401, body: xmlFault('100', 'AUTHENTICATION') },
} satisfies Record<string, Answer>;

/**
 * QuickBooks Online with Intuit's consent page and token endpoint. Each refresh gives a new refresh token. The one
 * before fails at once, or with `grace` until `passDay()`.
 */
export async function startFakeQuickBooks({
  books = agencyBooks() as Books,
  grace = false,
  today = '2026-12-31',
} = {}) {
  const access = new Set<string>();
  const codes = new Map<string, string>();
  let [current, superseded] = [`refresh-${randomUUID()}`, [] as string[]];
  const issued = [current];

  function tokens(form: URLSearchParams, authorization?: string): Answer {
    if (authorization !== `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`)
      return { status: 401, body: { error: 'invalid_client' } };
    const code = form.get('code');
    const valid = code
      ? codes.get(code) === form.get('redirect_uri') && codes.delete(code)
      : [current, ...(grace ? superseded : [])].includes(form.get('refresh_token'));
    if (!valid) return { status: 400, body: { error: 'invalid_grant' } };
    superseded.push(current);
    current = `refresh-${randomUUID()}`;
    const token = `access-${randomUUID()}`;
    access.add(token);
    issued.push(current, token);
    return { body: { token_type: 'bearer', access_token: token, expires_in: 3600, refresh_token: current } };
  }

  function consent({ client_id, redirect_uri, state, scope, response_type }: Record<string, string>): Answer {
    if (client_id !== CLIENT.id || response_type !== 'code' || scope !== 'com.intuit.quickbooks.accounting')
      return { status: 400, body: 'Uh oh, there is a connection problem.' };
    const code = randomUUID();
    codes.set(code, redirect_uri);
    return {
      status: 302,
      headers: { Location: `${redirect_uri}?${new URLSearchParams({ code, state, realmId: REALM })}` },
      body: '',
    };
  }

  function select(statement = ''): Answer {
    const parts =
      /^SELECT (\*|COUNT\(\*\)) FROM (\w+)(?: ORDERBY Id)?(?: STARTPOSITION (\d+))?(?: MAXRESULTS (\d+))?$/.exec(
        statement,
      );
    const [, what, entity, start = 1, most = 100] = parts ?? [];
    const all = {
      CompanyInfo: [{ Id: '1', CompanyName: books.company }],
      Customer: books.customers.filter((each) => each.Active),
    }[entity];
    if (!all || Number(start) < 1 || Number(most) > 1000) return { status: 400, body: fault('4001') };
    if (what !== '*') return { body: { QueryResponse: { totalCount: all.length } } };
    const page = all.slice(Number(start) - 1, Number(start) - 1 + Number(most));
    return {
      body: {
        QueryResponse: page.length > 0 ? { [entity]: page, startPosition: Number(start), maxResults: page.length } : {},
      },
    };
  }

  function answer(path: string, query: Record<string, string>, headers, body: string): Answer {
    if (path === '/token') return tokens(new URLSearchParams(body), headers.authorization);
    if (path === '/consent') return consent(query);
    const token = headers.authorization?.replace('Bearer ', '');
    if (!access.has(token))
      return {
        status: 401,
        body: { fault: { error: [{ detail: `Token expired: ${token}`, code: '3200' }], type: 'AUTHENTICATION' } },
      };
    const [, realm, resource, name] = /^\/v3\/company\/(\d+)\/(query|reports\/(\w+))$/.exec(path) ?? [];
    if (realm !== REALM) return { status: 403, body: fault('3100', 'SERVICE') };
    if (headers.accept !== 'application/json' || query.minorversion !== '75')
      return { status: 400, body: xmlFault('2010', 'ValidationFault') };
    if (resource === 'query') return select(query.query);
    return { body: (name.startsWith('Aged') ? aging : statement)(books, name, query, today) };
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://fake');
    const line = `${url.pathname}?${decodeURIComponent(url.searchParams.toString().replaceAll('+', ' '))}`;
    fake.requests.push(line);
    const real = answer(url.pathname, Object.fromEntries(url.searchParams), request.headers, await text(request));
    const rule = fake.rules.find(({ pattern, times }) => times > 0 && pattern.test(line));
    if (rule) rule.times--;
    const {
      status = 200,
      headers,
      body,
    } = (typeof rule?.instead === 'function' ? await rule.instead(real) : rule?.instead) ?? real;
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const app = { clientId: CLIENT.id, authorizeUrl: `${url}/consent`, tokenUrl: `${url}/token`, baseUrl: url };

  const fake = {
    url,
    books,
    requests: [] as string[],
    rules: [],
    /** Every secret that it has handed out or accepts. */
    secrets: () => [CLIENT.secret, ...issued],
    /** What a person enters to connect by the consent page. */
    app: { type: 'quickbooks', config: app, secret: { clientSecret: CLIENT.secret } },
    /** The same with the refresh token that is valid now. */
    connection: () => ({
      type: 'quickbooks',
      config: { ...app, realmId: REALM },
      secret: { clientSecret: CLIENT.secret, refreshToken: current },
    }),
    /** Answers matching requests otherwise. A function gets the real answer, which it may edit, delay or replace. */
    on(pattern: RegExp, instead: Answer | ((real: Answer) => unknown), times = Infinity) {
      fake.rules.push({ pattern, instead, times });
    },
    count: (pattern: RegExp) => fake.requests.filter((line) => pattern.test(line)).length,
    expireAccessTokens: () => access.clear(),
    passDay() {
      access.clear();
      superseded = [];
    },
    /** As when someone disconnects the app in QuickBooks. */
    revoke() {
      fake.passDay();
      current = `refresh-${randomUUID()}`;
    },
    close: () => void server.close().closeAllConnections(),
  };
  return fake;
}
