import { createHmac } from 'node:crypto';
import { PrivateAddress } from '../address-guard.js';
import { outboundFetch } from '../outbound.js';
import type { Carrier, SendResult } from './channel.js';

interface WebhookSetup {
  url: string;
  allowPrivate: boolean;
  dropsRepeats: boolean;
  /** Each signs, so that a receiver may know any one of them. */
  secrets: string[];
}

const NO_CONNECTION = /^(ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_|ERR_SSL_WRONG)|CERT|^UNABLE_TO_/;

/** As Standard Webhooks has them. The time is the attempt's, so a late retry is not taken for a replay. */
function signedHeaders(id: string, body: string, secrets: string[]): Record<string, string> {
  const timestamp = `${Math.floor(Date.now() / 1000)}`;
  const sign = (secret: string): string =>
    createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
      .update(`${id}.${timestamp}.${body}`)
      .digest('base64');
  const signature = secrets.map((secret) => `v1,${sign(secret)}`).join(' ');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signature };
}

/** By its status alone. What a receiver writes back is never read, so it cannot be made to show in Cadre. */
function resultOf({ ok, status, headers }: Response, id: string): SendResult {
  if (ok) return { outcome: 'sent', providerId: id };
  const reason = `The endpoint answered ${status}.`;
  if (status < 400) return { outcome: 'refused', endpoint: true, reason: `${reason} Cadre follows no redirect.` };
  if (status === 410) return { outcome: 'refused', endpoint: true, reason: `${reason} It is gone for good.` };
  const asked = headers.get('Retry-After') ?? '';
  const retryAfterMs = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  return { outcome: 'retry', reason, ...(retryAfterMs > 0 && { retryAfterMs }) };
}

/** Only a failure to connect proves that nothing was sent. */
function failureOf(error: Error): SendResult {
  if (error instanceof PrivateAddress) return { outcome: 'refused', endpoint: true, reason: error.message };
  const { code = '', syscall, message } = (error.cause ?? {}) as NodeJS.ErrnoException;
  if (message === 'bad port') return { outcome: 'refused', endpoint: true, reason: 'That port is not one for HTTP.' };
  if (syscall === 'connect' || error.cause instanceof AggregateError || NO_CONNECTION.test(code))
    return { outcome: 'retry', reason: `Cadre could not connect to the endpoint (${code}).` };
  const reason = error.name === 'TimeoutError' ? 'did not answer in time' : 'closed the connection without an answer';
  return { outcome: 'unclear', reason: `The endpoint ${reason}.` };
}

/** A message's `key` is the event's id, and its `body` the JSON that is signed. */
export function webhookChannel(setup: WebhookSetup, timeoutMs = 10_000): Carrier {
  return {
    timeoutMs,
    async send(_, { key, body }) {
      const headers = { 'Content-Type': 'application/json', 'User-Agent': 'Cadre' };
      try {
        const response = await outboundFetch(setup.allowPrivate)(setup.url, {
          method: 'POST',
          headers: { ...headers, ...signedHeaders(key, body, setup.secrets) },
          body,
          signal: AbortSignal.timeout(timeoutMs),
        });
        response.body?.cancel().catch(() => {});
        return resultOf(response, key);
      } catch (error) {
        return failureOf(error as Error);
      }
    },
    // To a receiver that drops repeats, sending again is right whether or not the first one arrived.
    ...(setup.dropsRepeats && { find: async () => ({ outcome: 'absent' }) as const }),
  };
}
