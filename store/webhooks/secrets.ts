import { randomBytes } from 'node:crypto';
import type { Keyring } from '../../domain/keyring.js';
import { openCredential, sealCredential } from '../credentials.js';
import type { Webhook } from '../generated/client.js';
import type { Reader } from '../scope.js';

function placeOf({ organizationId, id }: Webhook): { organizationId: string; name: string } {
  return { organizationId, name: `webhook/${id}` };
}

/** Those that sign now, the newest first. None once the endpoint has been removed. */
export async function signingSecrets({ db }: Reader, keyring: Keyring, webhook: Webhook): Promise<string[]> {
  const row = await db.credential.findFirst({ where: placeOf(webhook) });
  const overlapping = webhook.overlapEndsAt !== null && webhook.overlapEndsAt > new Date();
  return row ? (openCredential(keyring, row) as string[]).slice(0, overlapping ? 2 : 1) : [];
}

/** Puts a new secret before those that are kept, and gives it. */
export async function issueSecret({ db }: Reader, keyring: Keyring, webhook: Webhook, kept: string[]): Promise<string> {
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const place = placeOf(webhook);
  const data = { ...sealCredential(keyring, place, [secret, ...kept]), savedAt: new Date() };
  await db.credential.upsert({ where: { organizationId_name: place }, create: { ...place, ...data }, update: data });
  return secret;
}

export async function forgetSecrets({ db }: Reader, webhook: Webhook): Promise<void> {
  await db.credential.deleteMany({ where: placeOf(webhook) });
}
