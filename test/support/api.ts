import { randomUUID } from 'node:crypto';
import { hashPassword, makeSignature } from 'better-auth/crypto';
import { createApp } from '../../api/app.js';
import { createAuth } from '../../api/sign-in/auth.js';
import { listen } from '../../cli/servers/listen.js';
import type { Servers } from '../../cli/servers/open.js';
import type { Role } from '../../domain/access.js';
import { setPassword } from '../../store/people/accounts.js';

export const PASSWORD = 'correct horse battery';
let passwordHash: Promise<string> | undefined;

export interface Call {
  params?: Record<string, string>;
  query?: Record<string, string | number>;
  /** Sent as JSON, unless it is text or a form. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** Calls the API at `url` with these headers, and keeps the cookie that it sets, as a browser would. */
export function caller(url: string, headers: Record<string, string> = {}) {
  async function call(endpoint: string, { params = {}, query = {}, body, headers: extra }: Call = {}) {
    const [method, path = ''] = endpoint.split(' ');
    const address = new URL(`${url}${path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(params[name] ?? ''))}`);
    for (const [name, value] of Object.entries(query)) address.searchParams.set(name, `${value}`);
    const form = body instanceof FormData;
    const response = await fetch(address, {
      method,
      headers: { ...(body === undefined || form ? {} : { 'Content-Type': 'application/json' }), ...headers, ...extra },
      body: form || typeof body === 'string' ? body : JSON.stringify(body),
    });
    const [cookie] = response.headers.getSetCookie();
    if (cookie) headers.Cookie = cookie.split(';')[0] as string;
    const text = await response.text();
    const json = text && /\bjson\b/.test(response.headers.get('Content-Type') ?? '') ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, body: json };
  }
  return Object.assign(call, { headers });
}

export type Api = Awaited<ReturnType<typeof serveApi>>;

/** The API on a free port, in the test's own process. Call `close` when done. */
export async function serveApi(servers: Servers, ready = () => true) {
  const { db, keyring, settings } = servers;
  const services = { ...servers, ready, baseUrl: (): string => settings.url ?? url };
  const { url, close } = await listen(await createApp(services), settings);
  const { cookieName } = await createAuth(services);

  /** A new session's cookie, made directly: a real sign-in spends a tenth of a second on the password. */
  async function signedIn(userId: string) {
    const token = randomUUID();
    await db.session.create({ data: { userId, token, expiresAt: new Date(Date.now() + 14 * 86_400_000) } });
    const signature = await makeSignature(token, keyring.mac('session-cookie', '', 1).mac);
    return caller(url, { Cookie: `${cookieName}=${encodeURIComponent(`${token}.${signature}`)}` });
  }

  /** A new person with `PASSWORD`, signed in to the organization. Their role is over all of it, unless `scopeId` is given. */
  async function as(role: Role, organization: { id: string; slug: string }, scopeId = organization.id) {
    const id = randomUUID();
    const email = `${role}-${id.slice(0, 8)}@example.com`;
    const user = await db.user.create({
      data: { id, email, name: `Test ${role}`, platformAdmin: role === 'platform_admin' },
    });
    passwordHash ??= hashPassword(PASSWORD);
    await setPassword(db, user, await passwordHash);
    const membership =
      role === 'platform_admin'
        ? undefined
        : await db.membership.create({ data: { organizationId: organization.id, userId: id, role, scopeId } });
    const call = await signedIn(id);
    call.headers['Cadre-Organization'] = encodeURIComponent(organization.slug);
    return Object.assign(call, { id, email, membershipId: membership?.id as string });
  }

  return {
    url,
    close,
    as,
    signedIn,
    nobody: () => caller(url),
    withToken: (token: string) => caller(url, { Authorization: `Bearer ${token}` }),
  };
}
