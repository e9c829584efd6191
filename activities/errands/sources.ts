import { Fault } from '../../domain/errors.js';
import type { Source } from '../../domain/sources.js';
import type { SourceMetadata } from '../../integrations/sources/adapter.js';
import { readFields } from '../../integrations/sources/form-fields.js';
import { memoryLink } from '../../integrations/sources/live/memory-link.js';
import { type OAuthConfig, type OAuthSecret, requestTokens } from '../../integrations/sources/live/oauth.js';
import { RECONNECT } from '../../integrations/sources/live/session.js';
import { checkSource, liveMetadata } from '../../integrations/sources/read-source.js';
import type { Settings } from '../../settings.js';
import type { Scope } from '../../store/scope.js';
import { takeConsent } from '../../store/sources/consents.js';
import { sourceContext } from '../../store/sources/context.js';
import { connectSource, listLinks } from '../../store/sources/links.js';

export interface Begun {
  source: Source & { config: OAuthConfig };
  secret: OAuthSecret;
  verifier: string;
}

export interface Connected {
  name: string;
  isNew: boolean;
}

interface Callback {
  /** What the service sent the browser back with. */
  query: Record<string, string>;
  session: string;
  redirectUri: string;
}

export function metadataOf(type: string): SourceMetadata {
  const metadata = liveMetadata({ type });
  if (!metadata) throw new Fault('invalid', 'This release has no live source of that type.');
  return metadata;
}

/** Only a credential that works is saved, so a slip never takes the place of a good one. */
export async function tryAndSave(scope: Scope, source: Source, secret: unknown): Promise<Connected> {
  const link = memoryLink(secret);
  const health = await checkSource(source, { ...(await sourceContext(scope, source)), link });
  if (!health.ok) throw new Fault('invalid', `Nothing was saved. ${health.message.replace(` ${RECONNECT}`, '')}`);

  const [known] = await listLinks(scope, source.name);
  await connectSource(scope, source, link.secret, health.message);
  return { name: source.name, isNew: !known };
}

/** The tokens never pass through the API. */
export async function finishConsent(
  scope: Scope,
  _: Settings,
  { query, session, redirectUri }: Callback,
): Promise<Connected> {
  const { state = '', code, ...rest } = query;
  const { source, secret, verifier } = (await takeConsent(scope, { state, session })) as Begun;
  const { label: name, oauth, config: schema } = metadataOf(source.type);
  if (!oauth || !code) throw new Fault('invalid', `${name} did not give access, so nothing was saved.`);

  const returned = Object.entries(rest).filter(([key]) => oauth.returns?.includes(key));
  const config = readFields(schema, { ...source.config, ...Object.fromEntries(returned) });
  const tokens = await requestTokens({ name, oauth, config: source.config }, secret, {
    grant_type: 'authorization_code',
    code,
    redirect_uri: redirectUri,
    ...(oauth.pkce && { code_verifier: verifier }),
  });
  if (!tokens.refreshToken)
    throw new Fault('invalid', `${name} gave no lasting access, so nothing was saved. Connect again.`);
  return tryAndSave(scope, { ...source, config }, tokens);
}
