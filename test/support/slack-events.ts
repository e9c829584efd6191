import { createHmac, randomUUID } from 'node:crypto';
import { BOT, type SlackMessage, type slackWorkspace } from './slack-workspace.js';

export const CADRE = `<@${BOT.user_id}>`;

export interface Post {
  retry?: number;
  secret?: string;
  /** Seconds from now. */
  clock?: number;
}

/** What people do in a workspace, as the payloads that Slack makes of it. */
export function slackEvents(workspace: ReturnType<typeof slackWorkspace>, signingSecret: string) {
  const { add, open, nextTs, channels } = workspace;

  const envelope = (event) => ({
    ...{ type: 'event_callback', team_id: BOT.team_id, api_app_id: 'A0CADRE01', event_id: `Ev${randomUUID()}`, event },
    authorizations: [{ enterprise_id: null, team_id: BOT.team_id, user_id: BOT.user_id, is_bot: true }],
    is_ext_shared_channel: Boolean(channels[event.channel]?.is_ext_shared),
  });

  return {
    envelope,
    /** Without a channel it is a direct message. A mention of Cadre makes two events, with different ids. */
    write(
      user: string,
      text: string,
      { channel = open(user), thread_ts }: { channel?: string; thread_ts?: string } = {},
    ) {
      const ts = add({ channel, user, text, thread_ts });
      const event = { user, channel, ts, event_ts: ts, thread_ts, text, team: BOT.team_id };
      const message = envelope({ ...event, type: 'message', channel_type: channel[0] === 'D' ? 'im' : 'channel' });
      const mention = envelope({ ...event, type: 'app_mention' });
      return { channel, ts, message, mention, events: text.includes(CADRE) ? [mention, message] : [message] };
    },
    /** Presses a button that the message has, with a note in its field. */
    press(user: string, { channel, ts, blocks = [] }: SlackMessage, label: string, note?: string) {
      const button = blocks.flatMap((block) => block.elements ?? []).find(({ text }) => text?.text === label);
      const field = blocks.find(({ type }) => type === 'input');
      const typed = { type: 'plain_text_input', value: note ?? null };
      return {
        ...{ type: 'block_actions', user: { id: user, team_id: BOT.team_id }, team: { id: BOT.team_id } },
        container: { type: 'message', message_ts: ts, channel_id: channel, is_ephemeral: false },
        channel: { id: channel },
        response_url: 'https://hooks.slack.invalid/actions/1',
        state: { values: field ? { [field.block_id]: { [field.element.action_id]: typed } } : {} },
        actions: [{ ...button, action_id: button.action_id, block_id: 'b1', action_ts: nextTs() }],
      };
    },
    /** Sends a payload to Cadre at `url`, signed. Text is sent as it is. */
    async post(url: string, payload, { retry, secret = signingSecret, clock = 0 }: Post = {}) {
      const isForm = payload.type === 'block_actions';
      const json = typeof payload === 'string' ? payload : JSON.stringify(payload);
      const body = isForm ? `${new URLSearchParams({ payload: json })}` : json;
      const timestamp = `${Math.floor(Date.now() / 1000) + clock}`;
      const headers = {
        'Content-Type': isForm ? 'application/x-www-form-urlencoded' : 'application/json',
        'X-Slack-Request-Timestamp': timestamp,
        'X-Slack-Signature': `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex')}`,
        ...(retry && { 'X-Slack-Retry-Num': `${retry}`, 'X-Slack-Retry-Reason': 'http_timeout' }),
      };
      const response = await fetch(`${url}/slack/events`, { method: 'POST', headers, body });
      return { status: response.status, text: await response.text() };
    },
  };
}
