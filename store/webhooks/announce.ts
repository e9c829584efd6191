import { v7 } from 'uuid';
import { featureLock } from '../../domain/plans/locks.js';
import { type EventType, eventsOf, type WebhookEvent } from '../../domain/webhooks/events.js';
import type { AuditEntry } from '../audit/append.js';
import { inBatches } from '../batches.js';
import type { Transaction } from '../database.js';
import type { Prisma, Webhook } from '../generated/client.js';
import { planOf } from '../plans/entitlements.js';
import { describeEvent } from './describe.js';

export function intentsFor(
  webhooks: Webhook[],
  told: Omit<WebhookEvent, 'id' | 'timestamp'>,
): Prisma.DeliveryCreateManyInput[] {
  const event = { ...told, id: v7(), timestamp: new Date().toISOString() } as Prisma.InputJsonObject;
  return webhooks.map(({ id: webhookId, organizationId, name: recipient }) => ({
    ...({ id: v7(), channel: 'webhook', status: 'pending' } as const),
    ...{ organizationId, webhookId, recipient, event },
  }));
}

/**
 * Writes the deliveries that a change's audit entries call for, in its transaction. A change that is no event costs no
 * query, and any other costs one where the organization has no endpoint.
 */
export async function announce(db: Transaction, entries: (AuditEntry & { organizationId: string })[]): Promise<void> {
  const causes = entries.flatMap((entry) => eventsOf(entry).map((type) => ({ entry, type })));
  for (const organizationId of new Set(causes.map(({ entry }) => entry.organizationId))) {
    const webhooks = await db.webhook.findMany({ where: { organizationId, removedAt: null } });
    if (webhooks.length === 0 || featureLock(await planOf({ db, organizationId }), 'webhooks')) continue;

    const listening = (type: EventType): Webhook[] => webhooks.filter(({ events }) => events.includes(type));
    const heard = causes.filter(
      ({ entry, type }) => entry.organizationId === organizationId && listening(type).length > 0,
    );
    await inBatches(heard, async (batch) => {
      // Prisma joins the lookups by id that are made at once into one query.
      const described = await Promise.all(batch.map(({ entry, type }) => describeEvent(db, entry, type)));
      const data = batch.flatMap(({ type }, index) =>
        described[index] ? intentsFor(listening(type), { type, ...described[index] }) : [],
      );
      if (data.length > 0) await db.delivery.createMany({ data });
    });
  }
}
