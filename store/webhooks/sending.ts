import { gate, mayGo } from '../../domain/actions/gate.js';
import { type Evidence, kindOf } from '../../domain/actions/proposal.js';
import { featureLock } from '../../domain/plans/locks.js';
import type { WebhookEvent } from '../../domain/webhooks/events.js';
import { loadStanding } from '../actions/autonomy.js';
import type { Change } from '../audit/change.js';
import type { Delivery, Webhook } from '../generated/client.js';
import { planOf } from '../plans/entitlements.js';
import type { Reader } from '../scope.js';

const KEPT_MS = 30 * 86_400_000;

export const eventOf = ({ event }: Delivery): WebhookEvent => event as unknown as WebhookEvent;

/** A flag's event passes the gate again as its messages do, but leaves it to them to hold the flag or make it void. */
async function refusalOfFlag(reader: Reader, delivery: Delivery): Promise<string | null> {
  const { under } = eventOf(delivery);
  if (!under) return null;
  const action = await reader.db.action.findUnique({ where: { id: under.actionId, version: under.version } });
  if (!action) return 'Its flag was held again, or made void, before it was sent.';

  // The kill switch keeps an event, and is asked when the send is claimed.
  const standing = { ...(await loadStanding(reader, action.employeeId)), halted: false };
  const kind = kindOf(action.type, action.evidence as unknown as Evidence);
  const { outcome, reasons } = gate({ ...action, ...kind }, standing);
  if (!mayGo(outcome, action.status === 'approved')) return reasons.join(' ');

  const event = { path: ['under', 'actionId'], equals: action.id };
  const told = await reader.db.delivery.count({
    where: { webhookId: delivery.webhookId, status: { in: ['sent', 'unknown'] }, event },
  });
  return told > 0 ? 'The endpoint was told of this flag before it was held again.' : null;
}

/** Why an event may no longer go, or null. */
export async function refusalOf(reader: Reader, delivery: Delivery, webhook: Webhook): Promise<string | null> {
  if (webhook.removedAt) return 'The endpoint was removed.';
  return (await refusalOfFlag(reader, delivery)) ?? featureLock(await planOf(reader), 'webhooks');
}

/** Shares the lock of the kill switch and of changes to an endpoint: once one has committed, no further send is claimed. */
export async function isOpen(
  { db, organizationId }: Change,
  { id, addressVersion, allowPrivate }: Webhook,
): Promise<boolean> {
  await db.$queryRaw`SELECT 1 FROM "Organization" WHERE id = ${organizationId}::uuid FOR SHARE`;
  return (
    (await db.webhook.count({
      where: { id, addressVersion, allowPrivate, removedAt: null, paused: false, organization: { haltedAt: null } },
    })) > 0
  );
}

/** The audit log keeps the record. What still waits, for its turn or for a person, stays. */
export async function forgetOldWebhookDeliveries({ db, organizationId }: Reader): Promise<void> {
  const createdAt = { lt: new Date(Date.now() - KEPT_MS) };
  await db.delivery.deleteMany({
    where: { webhook: { organizationId }, status: { in: ['sent', 'cancelled'] }, createdAt },
  });
}
