import { setTimeout as sleep } from 'node:timers/promises';
import { SocketModeReceiver } from '@slack/bolt';
import { silent } from '../../integrations/channels/slack/client.js';
import { errorCode, readFailure } from '../../integrations/channels/slack/failures.js';
import { guardedFetch } from '../../integrations/outbound.js';
import type { SlackApp } from '../../store/channels.js';
import type { Services } from '../services.js';
import { RecordingApp } from './bolt.js';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
const OPEN_TIMEOUT_MS = 10_000;

function receiverOf(services: Services, { organizationId, setup }: SlackApp): SocketModeReceiver {
  const { log } = services;
  const { appToken = '', apiUrl } = setup;
  const clientOptions = { retryConfig: { retries: 0 }, rejectRateLimitedCalls: true, timeout: OPEN_TIMEOUT_MS };
  const receiver = new SocketModeReceiver({
    appToken,
    logger: silent,
    // Its own reconnection throws where nobody can catch it when the network is down, which would end the process.
    autoReconnectEnabled: false,
    installerOptions: {
      clientOptions: {
        ...clientOptions,
        ...(apiUrl && { slackApiUrl: apiUrl, fetch: guardedFetch() as typeof fetch }),
      },
    },
    customPropertiesExtractor: () => ({ organizationId }),
    async processEventErrorHandler({ error: err }) {
      log.error({ err, organizationId }, 'An event from Slack was not acknowledged. Slack will send it again.');
      return false;
    },
  });
  // So would a frame that is not an envelope.
  const { client } = receiver;
  const [read] = client.listeners('ws_message');
  client.removeAllListeners('ws_message').on('ws_message', (...frame: unknown[]) => {
    Promise.resolve(read?.(...frame)).catch(() => log.warn({ organizationId }, 'Slack sent what is not an envelope.'));
  });
  new RecordingApp(services, receiver);
  return receiver;
}

/** Keeps one Socket Mode connection open until `signal` aborts. Slack gives each event to one of an app's connections. */
export async function stayConnected(services: Services, app: SlackApp, signal: AbortSignal): Promise<void> {
  const { organizationId } = app;
  let waitMs = 0;
  while (!signal.aborted) {
    const { client } = receiverOf(services, app);
    const hangUp = (): void => void client.disconnect();
    const closed = new Promise((resolve) => client.once('disconnected', resolve));
    const began = Date.now();
    let askedMs = 0;
    signal.addEventListener('abort', hangUp);
    try {
      await client.start();
      services.log.debug({ organizationId }, 'Connected to Slack in Socket Mode.');
      await closed;
    } catch (error) {
      const failure = readFailure(error);
      if (failure.outcome === 'retry') askedMs = failure.retryAfterMs ?? 0;
      const reason = errorCode(error)?.slice(0, 60) ?? failure.reason;
      if (!signal.aborted && waitMs < LONGEST_WAIT_MS)
        services.log.warn({ organizationId, reason }, 'Socket Mode did not connect. Cadre will keep trying.');
    }
    signal.removeEventListener('abort', hangUp);
    // Slack renews a connection every few hours, and the next is opened at once.
    waitMs = Date.now() - began > LONGEST_WAIT_MS ? 0 : Math.min(waitMs * 2 || FIRST_WAIT_MS, LONGEST_WAIT_MS);
    await sleep(Math.max(waitMs, askedMs), undefined, { signal }).catch(() => {});
  }
}
