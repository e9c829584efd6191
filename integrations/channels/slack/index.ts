import type { webApi } from '@slack/bolt';
import type { SlackSetup } from '../../../domain/channel-setup.js';
import type { Channel, Lookup, Message, SendResult } from '../channel.js';
import { slackMessage } from './blocks.js';
import { slackClient } from './client.js';
import { readFailure } from './failures.js';

/** With a dot in it, Slack would drop the metadata and only warn. */
const EVENT_TYPE = 'cadre_delivery';
/** How far this machine's clock may be ahead of Slack's. */
const CLOCK_MARGIN_MS = 10 * 60_000;
const PAGE_SIZE = 200;
const SCOPES = ['chat:write', 'im:write', 'im:history', 'channels:history', 'groups:history'];

export function slackChannel(setup: SlackSetup, timeoutMs: number): Channel {
  return {
    timeoutMs,
    send: (recipient, message) => send(slackClient(setup, timeoutMs), recipient, message),
    find: (recipient, key, since) =>
      find(slackClient(setup, timeoutMs), recipient, key, since).catch(
        (error): Lookup => ({ outcome: 'unknown', reason: readFailure(error).reason }),
      ),
    test: () =>
      test(slackClient(setup, timeoutMs)).catch((error) => ({ ok: false, message: readFailure(error).reason })),
  };
}

/** A member's id stands for the app's direct messages with them. */
async function conversationOf(client: webApi.WebClient, recipient: string): Promise<string> {
  if (!/^[UW]/.test(recipient)) return recipient;
  const { channel } = await client.conversations.open({ users: recipient });
  return channel?.id ?? recipient;
}

async function send(client: webApi.WebClient, recipient: string, message: Message): Promise<SendResult> {
  const content = slackMessage(message);
  let channel: string | undefined;
  try {
    channel = await conversationOf(client, recipient);
    const posted = await client.chat.postMessage({
      channel,
      ...content,
      metadata: { event_type: EVENT_TYPE, event_payload: { key: message.key } },
      parse: 'none',
      unfurl_links: false,
      unfurl_media: false,
    });
    return { outcome: 'sent', providerId: `${posted.channel ?? channel}:${posted.ts}` };
  } catch (error) {
    const failure = readFailure(error);
    // Whatever became of opening the conversation, nothing was posted.
    return failure.outcome === 'unclear' && !channel ? { outcome: 'retry', reason: failure.reason } : failure;
  }
}

async function find(client: webApi.WebClient, recipient: string, key: string, since: Date): Promise<Lookup> {
  const { bot_id: self } = await client.auth.test();
  const channel = await conversationOf(client, recipient);
  const oldest = (Math.max(0, since.getTime() - CLOCK_MARGIN_MS) / 1000).toFixed(6);
  const query = { channel, oldest, limit: PAGE_SIZE, include_all_metadata: true };
  let cursor: string | undefined;
  do {
    const page = await client.conversations.history({ ...query, ...(cursor && { cursor }) });
    const found = page.messages?.find(
      ({ bot_id, metadata }) =>
        (!self || bot_id === self) &&
        metadata?.event_type === EVENT_TYPE &&
        (metadata.event_payload as { key?: unknown } | undefined)?.key === key,
    );
    if (found) return { outcome: 'sent', providerId: `${channel}:${found.ts}` };
    cursor = page.response_metadata?.next_cursor;
    if (!page.messages || (page.has_more && !cursor)) {
      return { outcome: 'unknown', reason: "Slack gave only part of the conversation's history." };
    }
  } while (cursor);
  return { outcome: 'absent' };
}

async function test(client: webApi.WebClient): ReturnType<Channel['test']> {
  const { team, user, response_metadata } = await client.auth.test();
  const granted = response_metadata?.scopes;
  const missing = granted ? SCOPES.filter((scope) => !granted.includes(scope)) : [];
  if (missing.length > 0) {
    return {
      ok: false,
      message: `The token lacks ${missing.join(', ')}. Add what is missing, and install the app again.`,
    };
  }
  return { ok: true, message: `Connected to ${team ?? 'Slack'} as ${user ?? 'the app'}.` };
}
