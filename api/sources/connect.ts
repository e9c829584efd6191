import { createHash, randomBytes } from 'node:crypto';
import { getCookie } from 'hono/cookie';
import { type Begun, type Connected, tryAndSave } from '../../activities/errands/sources.js';
import { sourceUseSchema } from '../../domain/employee/config.js';
import type { Source } from '../../domain/sources.js';
import type { OAuth } from '../../integrations/sources/live/oauth.js';
import { listEmployees } from '../../store/employees.js';
import { beginConsent } from '../../store/sources/consents.js';
import type { Exchange, Granted } from '../frame/route.js';
import { settleSchedules } from '../orchestration/catch-up.js';
import { haveDone } from '../orchestration/errands.js';
import { ensureAnalyst } from '../orchestration/staffing.js';
import type { Services } from '../services.js';
import { mayConfigure, setSourceUse, sourceUseOf } from './readers.js';

type Request = Granted & Exchange;

/** A page of the portal, which posts what the service sent it. So no GET changes anything. */
export function redirectUri({ baseUrl }: Services): string {
  return `${baseUrl()}/sources/callback`;
}

function sessionOf({ c, auth, caller }: Request): string {
  return (caller.via === 'token' ? c.req.header('Authorization') : getCookie(c, auth.cookieName)) ?? '';
}

/** The analyst reads a new source. One that is managed does so only if that source has just hired it. */
async function putToUse(request: Request, { name, isNew }: Connected): Promise<void> {
  const { scope, services } = request;
  const staff = (await listEmployees(scope)).map(({ id }) => id);
  const analyst = isNew && (await ensureAnalyst(scope));
  if (analyst && !sourceUseOf(analyst, name) && (!staff.includes(analyst.id) || mayConfigure(request, analyst)))
    await setSourceUse(scope, analyst.id, name, sourceUseSchema.parse({ connection: name }));
  await settleSchedules(services, scope);
}

/** With a secret that the request itself holds. */
export async function connectNow(request: Request, source: Source, secret: unknown): Promise<void> {
  await putToUse(request, await tryAndSave(request.scope, source, secret));
}

/** Gives the address of the service's consent page. */
export async function askConsent(request: Request, oauth: OAuth, entered: Omit<Begun, 'verifier'>): Promise<string> {
  const [state, verifier] = [randomBytes(32).toString('base64url'), randomBytes(32).toString('base64url')];
  await beginConsent(request.scope, { state, session: sessionOf(request) }, { ...entered, verifier });
  const { authorizeUrl, clientId } = entered.source.config;
  const challenge = createHash('sha256').update(verifier).digest('base64url');
  return `${authorizeUrl}?${new URLSearchParams({
    ...oauth.params,
    response_type: 'code',
    client_id: clientId,
    redirect_uri: redirectUri(request.services),
    scope: oauth.scopes.join(' '),
    state,
    ...(oauth.pkce && { code_challenge: challenge, code_challenge_method: 'S256' }),
  })}`;
}

/** Takes the query that the service sent the browser back with. Gives the connection's name. */
export async function finishConsent(request: Request, query: Record<string, string>): Promise<string> {
  const { services, scope } = request;
  const callback = { query, session: sessionOf(request), redirectUri: redirectUri(services) };
  const connected = await haveDone(services, scope, 'finishConsent', callback);
  await putToUse(request, connected);
  return connected.name;
}
