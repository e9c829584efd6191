import { importPKCS8, SignJWT } from 'jose';
import { z } from 'zod';
import type { ServiceAccount } from '../../../domain/models/connection.js';
import type { Failure } from '../../../domain/models/failures.js';
import { parseJson } from '../../../domain/models/json.js';
import { post } from './post.js';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
const GRANT = 'urn:ietf:params:oauth:grant-type:jwt-bearer';
const RENEW_EARLY_SECONDS = 300;

const tokenSchema = z.object({ access_token: z.string(), expires_in: z.number() });

const tokens = new Map<string, { token: string; until: number }>();

/** An access token for Vertex AI. Each lasts an hour. */
export async function googleToken(account: ServiceAccount, signal: AbortSignal): Promise<string | Failure> {
  const id = JSON.stringify(account);
  const known = tokens.get(id);
  if (known && known.until > Date.now()) return known.token;

  const key = await importPKCS8(account.private_key, 'RS256').catch(() => undefined);
  if (!key) return { kind: 'key' };
  const assertion = await new SignJWT({ iss: account.client_email, aud: account.token_uri, scope: SCOPE })
    .setProtectedHeader({ alg: 'RS256', typ: 'JWT' })
    .setIssuedAt()
    .setExpirationTime('1h')
    .sign(key);
  const form = new URLSearchParams({ grant_type: GRANT, assertion }).toString();
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const reply = await post(account.token_uri, headers, form, signal).catch(() => undefined);
  if (!reply || reply.status >= 500 || reply.status === 429) return { kind: 'down' };
  const { data } = tokenSchema.safeParse(parseJson(await reply.text()));
  if (!data) return { kind: 'key' };
  tokens.set(id, { token: data.access_token, until: Date.now() + (data.expires_in - RENEW_EARLY_SECONDS) * 1000 });
  return data.access_token;
}
