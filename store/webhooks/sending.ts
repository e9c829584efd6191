import { featureLock } from '../../domain/plans/locks.js';
import type { WebhookEvent } from '../../domain/webhooks/events.js';
import type { Change } from '../audit/change.js';
import type { Delivery, Webhook } from '../generated/client.js';
import { planOf } from '../plans/entitlements.js';
import type { Reader } from '../scope.js';

const KEPT_MS = 30 * 86_400_000;

export const eventOf = ({ event }: Delivery): WebhookEvent => event as unknown as WebhookEvent;

/** Why an event may no longer go, or null. */
export async function refusalOf(reader: Reader, delivery: Delivery, webhook: Webhook): Promise<string | null> {
  if (webhook.removedAt) return 'The endpoint was removed.';
  const { under } = eventOf(delivery);
  if (under && (await reader.db.action.count({ where: { id: under.actionId, version: under.version } })) === 0)
    return 'Its flag was held again, or made void, before it was sent.';
  return featureLock(await planOf(reader), 'webhooks');
}

/** Shares the lock of the kill switch and of changes to an endpoint: once one has committed, no further send is claimed. */
export async function isOpen({ db, organizationId }: Change, { id, url }: Webhook): Promise<boolean> {
  await db.$queryRaw`SELECT 1 FROM "Organization" WHERE id = ${organizationId}::uuid FOR SHARE`;
  return (await db.webhook.count({ where: { id, url, paused: false, organization: { haltedAt: null } } })) > 0;
}

/** The audit log keeps the record. What still waits, for its turn or for a person, stays. */
export async function forgetOldWebhookDeliveries({ db, organizationId }: Reader): Promise<void> {
  const createdAt = { lt: new Date(Date.now() - KEPT_MS) };
  await db.delivery.deleteMany({
    where: { webhook: { organizationId }, status: { in: ['sent', 'cancelled'] }, createdAt },
  });
}
