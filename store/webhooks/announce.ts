import { v7 } from 'uuid';
import { featureLock } from '../../domain/plans/locks.js';
import { eventsOf, type WebhookEvent } from '../../domain/webhooks/events.js';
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

    const data: Prisma.DeliveryCreateManyInput[] = [];
    for (const { entry, type } of causes) {
      const listening = webhooks.filter(
        ({ events }) => entry.organizationId === organizationId && events.includes(type),
      );
      const described = listening.length > 0 && (await describeEvent(db, entry, type));
      if (described) data.push(...intentsFor(listening, { type, ...described }));
    }
    await inBatches(data, (batch) => db.delivery.createMany({ data: batch }));
  }
}
