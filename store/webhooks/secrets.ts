import { randomBytes } from 'node:crypto';
import type { Keyring } from '../../domain/keyring.js';
import type { Webhook } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { findSecret, saveSecret } from '../secrets.js';

function placeOf({ organizationId, id }: Webhook): { organizationId: string; name: string } {
  return { organizationId, name: `webhook/${id}` };
}

/** Those that sign now, the newest first. None once the endpoint has been removed. */
export async function signingSecrets({ db }: Reader, keyring: Keyring, webhook: Webhook): Promise<string[]> {
  const secrets = await findSecret<string[]>(db, keyring, placeOf(webhook));
  const overlapping = webhook.overlapEndsAt !== null && webhook.overlapEndsAt > new Date();
  return secrets?.slice(0, overlapping ? 2 : 1) ?? [];
}

/** Puts a new secret before those that are kept, and gives it. */
export async function issueSecret({ db }: Reader, keyring: Keyring, webhook: Webhook, kept: string[]): Promise<string> {
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  await saveSecret(db, keyring, placeOf(webhook), [secret, ...kept]);
  return secret;
}

export async function forgetSecrets({ db }: Reader, webhook: Webhook): Promise<void> {
  await db.credential.deleteMany({ where: placeOf(webhook) });
}
