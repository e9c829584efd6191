import type { Carrier, Message } from '../../integrations/channels/channel.js';
import type { Delivery, Webhook } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';
import { withAddress } from '../../store/webhooks/address.js';
import { signingSecrets } from '../../store/webhooks/secrets.js';
import { eventOf } from '../../store/webhooks/sending.js';

export async function openWebhook(scope: Scope, webhook: Webhook): Promise<Carrier> {
  const { webhookChannel } = await import('../../integrations/channels/webhook.js');
  return webhookChannel({
    ...(await withAddress(scope, webhook)),
    secrets: await signingSecrets(scope, scope.keyring, webhook),
  });
}

export function eventMessage(
  delivery: Delivery,
  organization: string,
  urlOf: (path: string) => string | null,
): Message {
  const { id, type, timestamp, data, path } = eventOf(delivery);
  const body = JSON.stringify({ id, type, timestamp, organization, data: { ...data, url: urlOf(path) } });
  return { key: id, subject: type, body, format: 'letter', sender: 'Cadre' };
}
