import type { Webhook } from '../generated/client.js';
import type { Reader } from '../scope.js';

export type WebhookStanding = Webhook & { failing: boolean; waiting: number; failed: number };

/** Also of one that has been removed. Null if the organization never had it. */
export async function scopeOfWebhook({ db, organizationId }: Reader, id: string): Promise<{ scopeId: string } | null> {
  return (await db.webhook.count({ where: { id, organizationId } })) > 0 ? { scopeId: organizationId } : null;
}

/** The oldest first. */
export async function listWebhooks({ db, organizationId }: Reader): Promise<WebhookStanding[]> {
  const [webhooks, breakers, counts] = await Promise.all([
    db.webhook.findMany({ where: { organizationId, removedAt: null }, orderBy: { id: 'asc' } }),
    db.breaker.findMany({ where: { organizationId, channel: 'webhook' } }),
    db.delivery.groupBy({
      by: ['webhookId', 'status'],
      where: { organizationId, channel: 'webhook', status: { in: ['pending', 'sending', 'dead', 'unknown'] } },
      _count: true,
    }),
  ]);
  return webhooks.map((webhook) => {
    const count = (...statuses: string[]): number =>
      counts
        .filter(({ webhookId, status }) => webhookId === webhook.id && statuses.includes(status))
        .reduce((sum, { _count }) => sum + _count, 0);
    const failing = breakers.some(({ endpoint }) => endpoint === webhook.id);
    return { ...webhook, failing, waiting: count('pending', 'sending'), failed: count('dead', 'unknown') };
  });
}
