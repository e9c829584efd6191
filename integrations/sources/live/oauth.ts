import { z } from 'zod';
import { type SourceContext, SourceFailure } from '../../../domain/sources.js';
import { serviceUrl, tokenText } from './fields.js';
import type { Bearer } from './http.js';
import { exchange, failureOf } from './reply.js';

/** A renewal holds a lock, and its transaction has two minutes. */
const TOKEN_TIMEOUT_MS = 20_000;
const RENEW_EARLY_MS = 300_000;
const DEAD_GRANTS = ['invalid_grant', 'invalid_client', 'unauthorized_client', 'deleted_client', 'access_denied'];

/** A service's authorization-code flow. Its adapter's config takes `oauthConfig`, and its secret is `oauthSecret`. */
export interface OAuth {
  scopes: string[];
  /** More parameters for the consent page, such as `access_type`. */
  params?: Record<string, string>;
  pkce: boolean;
  /** How the client's id and secret reach the token endpoint. */
  clientAuth: 'basic' | 'body';
  /** Parameters of the callback that become fields of the config, which must allow for their absence until then. */
  returns?: string[];
}

export interface OAuthConfig {
  clientId: string;
  authorizeUrl: string;
  tokenUrl: string;
}

/** Fields to spread into a config. */
export function oauthConfig(defaults: Omit<OAuthConfig, 'clientId'>): Record<keyof OAuthConfig, z.ZodType<string>> {
  return {
    clientId: tokenText.meta({ title: 'Client ID' }),
    authorizeUrl: serviceUrl.default(defaults.authorizeUrl).meta({ title: 'Consent page', advanced: true }),
    tokenUrl: serviceUrl.default(defaults.tokenUrl).meta({ title: 'Token address', advanced: true }),
  };
}

export const oauthSecret = z.strictObject({
  clientSecret: tokenText.meta({ title: 'Client secret' }),
  refreshToken: tokenText.optional().meta({
    title: 'Refresh token',
    description: 'Only if you have one already. The consent page is then left out.',
    advanced: true,
  }),
  accessToken: tokenText.optional(),
  /** Epoch milliseconds. */
  expiresAt: z.number().optional(),
});

export type OAuthSecret = z.infer<typeof oauthSecret>;

const tokenReply = z.object({
  access_token: tokenText,
  refresh_token: tokenText.nullish(),
  expires_in: z.coerce.number().positive().catch(3600),
});

export interface OAuthClient {
  /** What messages call the service. */
  name: string;
  oauth: OAuth;
  config: OAuthConfig;
}

/** It takes no cancellation: a reply that is dropped may hold the only copy of the next refresh token. */
export async function askForTokens(
  name: string,
  tokenUrl: string,
  form: Record<string, string>,
  basic?: string,
): Promise<z.infer<typeof tokenReply>> {
  const headers = { Accept: 'application/json', ...(basic && { Authorization: `Basic ${basic}` }) };
  const request = { method: 'POST', headers, body: new URLSearchParams(form) };
  const reply = await exchange(name, new URL(tokenUrl), request, { timeoutMs: TOKEN_TIMEOUT_MS });

  const error = z.object({ error: z.enum(DEAD_GRANTS) }).safeParse(reply.peek()).data?.error;
  if (error && reply.status < 500)
    throw new SourceFailure('dead', `${name} does not accept the credential (${error}).`);
  const failure = failureOf(name, reply);
  if (failure) throw failure;
  return reply.json(tokenReply);
}

export async function requestTokens(
  { name, oauth, config: { clientId, tokenUrl } }: OAuthClient,
  secret: OAuthSecret,
  grant: Record<string, string>,
): Promise<OAuthSecret> {
  const askedAt = Date.now();
  const given = await (oauth.clientAuth === 'basic'
    ? askForTokens(name, tokenUrl, grant, Buffer.from(`${clientId}:${secret.clientSecret}`).toString('base64'))
    : askForTokens(name, tokenUrl, { ...grant, client_id: clientId, client_secret: secret.clientSecret }));
  const { access_token: accessToken, refresh_token: next, expires_in: seconds } = given;
  return { ...secret, accessToken, refreshToken: next ?? secret.refreshToken, expiresAt: askedAt + seconds * 1000 };
}

/** Access tokens for `createHttp`. Of all who find one expired, the first renews it and the others take that one's. */
export function oauthBearer(client: OAuthClient, context: SourceContext & { secret: OAuthSecret }): Bearer {
  let held = context.secret;
  let renewal: Promise<unknown> | undefined;

  return async (rejected) => {
    const usable = ({ accessToken, expiresAt = 0 }: OAuthSecret): boolean =>
      Boolean(accessToken) && accessToken !== rejected && expiresAt - RENEW_EARLY_MS > Date.now();
    if (!usable(held)) {
      renewal ??= context.link
        .renewSecret(async (value) => {
          const stored = oauthSecret.parse(value);
          if (usable(stored)) return stored;
          if (!stored.refreshToken) throw new SourceFailure('dead', `${client.name} gave no refresh token.`);
          return requestTokens(client, stored, { grant_type: 'refresh_token', refresh_token: stored.refreshToken });
        })
        .finally(() => {
          renewal = undefined;
        });
      held = (await renewal) as OAuthSecret;
    }
    return held.accessToken as string;
  };
}
