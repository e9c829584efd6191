import { createHash, randomBytes } from 'node:crypto';
import { getCookie } from 'hono/cookie';
import { sourceUseSchema } from '../../domain/employee/config.js';
import { Fault } from '../../domain/errors.js';
import type { Source } from '../../domain/sources.js';
import type { SourceMetadata } from '../../integrations/sources/adapter.js';
import { memoryLink } from '../../integrations/sources/live/memory-link.js';
import {
  type OAuth,
  type OAuthConfig,
  type OAuthSecret,
  requestTokens,
} from '../../integrations/sources/live/oauth.js';
import { RECONNECT } from '../../integrations/sources/live/session.js';
import { checkSource, liveMetadata } from '../../integrations/sources/read-source.js';
import { beginConsent, takeConsent } from '../../store/sources/consents.js';
import { sourceContext } from '../../store/sources/context.js';
import { connectSource, listLinks } from '../../store/sources/links.js';
import type { Exchange, Granted } from '../frame/route.js';
import { settleSchedules } from '../orchestration/catch-up.js';
import { ensureAnalyst } from '../orchestration/staffing.js';
import type { Services } from '../services.js';
import { readFields } from './form-fields.js';
import { mayConfigure, setSourceUse, sourceUseOf } from './readers.js';

type Request = Granted & Exchange;

interface Begun {
  source: Source & { config: OAuthConfig };
  secret: OAuthSecret;
  verifier: string;
}

/** A page of the portal, which posts what the service sent it. So no GET changes anything. */
export function redirectUri({ baseUrl }: Services): string {
  return `${baseUrl()}/sources/callback`;
}

export function metadataOf(type: string): SourceMetadata {
  const metadata = liveMetadata({ type });
  if (!metadata) throw new Fault('invalid', 'This release has no live source of that type.');
  return metadata;
}

function sessionOf({ c, auth, caller }: Request): string {
  return (caller.via === 'token' ? c.req.header('Authorization') : getCookie(c, auth.cookieName)) ?? '';
}

/** Only a credential that works is saved, so a slip never takes the place of a good one. The analyst reads a new source. */
export async function tryAndSave(request: Request, source: Source, secret: unknown): Promise<void> {
  const { scope, services } = request;
  const link = memoryLink(secret);
  const health = await checkSource(source, { ...(await sourceContext(scope, source)), link });
  if (!health.ok) throw new Fault('invalid', `Nothing was saved. ${health.message.replace(` ${RECONNECT}`, '')}`);

  const [known] = await listLinks(scope, source.name);
  await connectSource(scope, source, link.secret, health.message);
  const analyst = !known && (await ensureAnalyst(scope));
  if (analyst && !sourceUseOf(analyst, source.name) && mayConfigure(request, analyst))
    await setSourceUse(scope, analyst.id, source.name, sourceUseSchema.parse({ connection: source.name }));
  await settleSchedules(services, scope);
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
export async function finishConsent(
  request: Request,
  { state = '', code, ...rest }: Record<string, string>,
): Promise<string> {
  const { source, secret, verifier } = (await takeConsent(request.scope, {
    state,
    session: sessionOf(request),
  })) as Begun;
  const { label: name, oauth, config: schema } = metadataOf(source.type);
  if (!oauth || !code) throw new Fault('invalid', `${name} did not give access, so nothing was saved.`);

  const returned = Object.entries(rest).filter(([key]) => oauth.returns?.includes(key));
  const config = readFields(schema, { ...source.config, ...Object.fromEntries(returned) });
  const tokens = await requestTokens({ name, oauth, config: source.config }, secret, {
    grant_type: 'authorization_code',
    code,
    redirect_uri: redirectUri(request.services),
    ...(oauth.pkce && { code_verifier: verifier }),
  });
  if (!tokens.refreshToken)
    throw new Fault('invalid', `${name} gave no lasting access, so nothing was saved. Connect again.`);
  await tryAndSave(request, { ...source, config }, tokens);
  return source.name;
}
