import { createPrivateKey, type KeyObject } from 'node:crypto';
import { SignJWT } from 'jose';
import { z } from 'zod';
import { serviceUrl } from '../live/fields.js';
import type { Bearer } from '../live/http.js';
import { askForTokens } from '../live/oauth.js';
import { baseUrl, NAME, READ_ONLY, TOKEN_URL } from './settings.js';

const keyFile = z.object({ client_email: z.string(), private_key: z.string() });

/** The file's `token_uri` is not used: where a credential goes is the connection's to say. */
function readKey(text: string): { issuer: string; key: KeyObject } | undefined {
  try {
    const { client_email, private_key } = keyFile.parse(JSON.parse(text));
    const key = createPrivateKey(private_key);
    return key.asymmetricKeyType === 'rsa' ? { issuer: client_email, key } : undefined;
  } catch {
    return undefined;
  }
}

export const delegatedConfig = z.strictObject({
  mailbox: z.email().meta({ title: 'Mailbox', description: 'The address of a user, not of a group' }),
  tokenUrl: serviceUrl.default(TOKEN_URL).meta({ title: 'Token address', advanced: true }),
  baseUrl,
});

export const delegatedSecret = z.strictObject({
  key: z
    .string()
    .trim()
    .max(20_000)
    .refine(readKey, "must be the whole text of a service account's JSON key file")
    .meta({ title: 'Service account key', description: 'The whole text of its JSON file' }),
});

/** A token lasts an hour, which is longer than a read, and nothing rotates. So none is stored. */
export function delegatedBearer(
  { mailbox, tokenUrl }: z.infer<typeof delegatedConfig>,
  secret: z.infer<typeof delegatedSecret>,
): Bearer {
  const { issuer, key } = readKey(secret.key) as NonNullable<ReturnType<typeof readKey>>;
  let token: string | undefined;
  return async (rejected) => {
    if (token && token !== rejected) return token;
    const assertion = await new SignJWT({ iss: issuer, sub: mailbox, aud: tokenUrl, scope: READ_ONLY })
      .setProtectedHeader({ alg: 'RS256', typ: 'JWT' })
      .setIssuedAt()
      .setExpirationTime('55m')
      .sign(key);
    const grant = { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion };
    token = (await askForTokens(NAME, tokenUrl, grant)).access_token;
    return token;
  };
}
