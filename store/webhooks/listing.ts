import type { Webhook } from '../generated/client.js';
import type { Reader } from '../scope.js';

export type WebhookStanding = Webhook & { failing: boolean; waiting: number; failed: number };

/** The oldest first. */
export async function listWebhooks({ db, organizationId }: Reader, id?: string): Promise<WebhookStanding[]> {
  const [webhooks, breakers, counts] = await Promise.all([
    db.webhook.findMany({ where: { organizationId, id, removedAt: null }, orderBy: { id: 'asc' } }),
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
