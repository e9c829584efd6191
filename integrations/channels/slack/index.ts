import type { webApi } from '@slack/bolt';
import { type SlackSetup, transportsOf } from '../../../domain/channel-setup.js';
import { readAddress } from '../../../domain/slack/address.js';
import type { Channel, Lookup, Message, SendResult } from '../channel.js';
import { slackMessage } from './blocks.js';
import { slackClient } from './client.js';
import { errorCode, readFailure } from './failures.js';

/** With a dot in it, Slack would drop the metadata and only warn. */
const EVENT_TYPE = 'cadre_delivery';
/** How far this machine's clock may be ahead of Slack's. */
const CLOCK_MARGIN_MS = 10 * 60_000;
const PAGE_SIZE = 200;
const SENDING_SCOPES = ['chat:write', 'im:write', 'im:history', 'channels:history', 'groups:history'];
const ANSWERING_SCOPES = ['app_mentions:read', 'users:read', 'reactions:write', 'channels:read', 'groups:read'];

export function slackChannel(setup: SlackSetup, timeoutMs: number): Channel {
  return {
    timeoutMs,
    send: (recipient, message) => send(slackClient(setup, timeoutMs), recipient, message),
    find: (recipient, key, since) =>
      find(slackClient(setup, timeoutMs), recipient, key, since).catch(
        (error): Lookup => ({ outcome: 'unknown', reason: readFailure(error).reason }),
      ),
    test: () => test(setup, timeoutMs).catch((error) => ({ ok: false, message: readFailure(error).reason })),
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
  const { conversation, thread, replaces } = readAddress(recipient);
  if (replaces) return replace(client, { channel: conversation, ts: replaces, ...content });
  let channel: string | undefined;
  try {
    channel = await conversationOf(client, conversation);
    const posted = await client.chat.postMessage({
      channel,
      thread_ts: thread,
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

/** Doing it twice does no harm, so an unclear result is simply tried again. */
async function replace(client: webApi.WebClient, update: webApi.ChatUpdateArguments): Promise<SendResult> {
  try {
    await client.chat.update({ ...update, parse: 'none' });
  } catch (error) {
    const failure = readFailure(error);
    // A message that somebody has deleted has no buttons left to take away.
    if (errorCode(error) !== 'message_not_found')
      return failure.outcome === 'unclear' ? { outcome: 'retry', reason: failure.reason } : failure;
  }
  return { outcome: 'sent', providerId: `${update.channel}:${update.ts}` };
}

async function find(client: webApi.WebClient, recipient: string, key: string, since: Date): Promise<Lookup> {
  const { conversation, thread, replaces } = readAddress(recipient);
  if (replaces) return { outcome: 'absent' };
  const { bot_id: self } = await client.auth.test();
  const channel = await conversationOf(client, conversation);
  const oldest = (Math.max(0, since.getTime() - CLOCK_MARGIN_MS) / 1000).toFixed(6);
  const query = { channel, oldest, limit: PAGE_SIZE, include_all_metadata: true };
  let cursor: string | undefined;
  do {
    // A channel's history leaves out the replies in its threads.
    const page = await (thread
      ? client.conversations.replies({ ...query, cursor, ts: thread })
      : client.conversations.history({ ...query, cursor }));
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

async function test(setup: SlackSetup, timeoutMs: number): ReturnType<Channel['test']> {
  const { appToken } = setup;
  const { team, user, response_metadata } = await slackClient(setup, timeoutMs).auth.test();
  const granted = response_metadata?.scopes;
  const needed = transportsOf(setup).length > 0 ? [...SENDING_SCOPES, ...ANSWERING_SCOPES] : SENDING_SCOPES;
  const missing = granted ? needed.filter((scope) => !granted.includes(scope)) : [];
  if (missing.length > 0) {
    return {
      ok: false,
      message: `The token lacks ${missing.join(', ')}. Add what is missing, and install the app again.`,
    };
  }
  try {
    if (appToken) await slackClient({ ...setup, token: appToken }, timeoutMs).apps.connections.open();
  } catch (error) {
    if (readFailure(error).outcome !== 'refused') throw error;
    return { ok: false, message: 'Slack refused the app-level token. Make one with the scope connections:write.' };
  }
  return { ok: true, message: `Connected to ${team ?? 'Slack'} as ${user ?? 'the app'}.` };
}
