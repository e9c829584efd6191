import { z } from 'zod';
import { cutTo } from '../storable.js';
import { BUTTONS, type Button, MAX_NOTE_LENGTH, NOTE } from './cards.js';
import { mentionsIn, withoutMentionOf } from './markup.js';

const id = z.string().regex(/^[\w-]{1,40}$/);
const ts = z.string().regex(/^\d{1,16}(\.\d{1,12})?$/);
/** PostgreSQL refuses these, and an event that cannot be recorded would be retried for nothing. */
const text = z.string().transform((given) => given.replace(/[\0\p{Surrogate}]/gu, ''));
const absent = z.null().optional();

/** What a person wrote, once. A bot's post, an edit, a deletion and a note that somebody joined do not fit. */
const messageBody = z.object({
  team_id: id,
  is_ext_shared_channel: z.boolean().nullish(),
  authorizations: z.array(z.object({ team_id: id.nullish(), user_id: id.nullish() })).nullish(),
  event: z.object({
    type: z.enum(['app_mention', 'message']),
    subtype: z.enum(['file_share', 'thread_broadcast']).nullish(),
    user: id.refine((user) => user !== 'USLACKBOT'),
    bot_id: absent,
    edited: absent,
    channel: id,
    channel_type: z.string().nullish(),
    ts,
    thread_ts: ts.nullish(),
    text: text.default(''),
  }),
});

const noteField = z.object({ [NOTE]: z.object({ value: text.nullish() }).optional() });

const clickBody = z.object({
  user: z.object({ id }),
  team: z.object({ id }).nullish(),
  channel: z.object({ id }).nullish(),
  container: z.object({ channel_id: id.optional(), message_ts: ts }),
  state: z.object({ values: z.object({ [NOTE]: noteField.optional() }).optional() }).nullish(),
  actions: z.array(
    z.object({
      action_id: z.enum(Object.keys(BUTTONS) as Button[]),
      value: z.string().regex(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(\/\d{1,9})?$/),
      action_ts: ts.optional(),
    }),
  ),
});

export interface Heard {
  key: string;
  workspace: string;
  channel: string;
  ts: string;
  thread: string;
  member: string;
  direct: boolean;
  text: string;
}

export interface HeardMessage extends Heard {
  shared: boolean;
  /** It mentions Cadre, or is a direct message. */
  addressed: boolean;
}

export interface HeardClick extends Heard {
  button: Button;
  target: string;
}

/** Its text keeps Slack's markup, but for the mention of Cadre. */
export function readMessage(body: unknown): HeardMessage | null {
  const { data } = messageBody.safeParse(body);
  if (!data) return null;
  const { type, user: member, channel, channel_type, ts, thread_ts, text } = data.event;
  const [installed] = data.authorizations ?? [];
  const mentions = mentionsIn(text);
  const self = installed?.user_id ?? (type === 'app_mention' ? mentions[0] : undefined);
  if (member === installed?.user_id) return null;

  // An app_mention has no channel type.
  const direct = channel_type === 'im' || channel.startsWith('D');
  const workspace = installed?.team_id ?? data.team_id;
  return {
    key: `${workspace}/${channel}/${ts}`,
    ...{ workspace, channel, ts, member, direct },
    thread: thread_ts ?? (direct ? '' : ts),
    text: withoutMentionOf(text, self),
    shared: data.is_ext_shared_channel === true,
    addressed: direct || type === 'app_mention' || mentions.includes(self ?? ''),
  };
}

/** Its text is the note that was typed beside the buttons. */
export function readClick(body: unknown): HeardClick | null {
  const { user, team, container, state, actions, channel: named } = clickBody.safeParse(body).data ?? {};
  const [action, channel] = [actions?.[0], container?.channel_id ?? named?.id];
  if (!user || !container || !action || !channel) return null;
  const { action_id: button, value: target, action_ts = '' } = action;
  const { message_ts: ts } = container;
  return {
    key: [channel, ts, user.id, button, target, action_ts].join('/'),
    ...{ channel, ts, button, target },
    workspace: team?.id ?? '',
    thread: '',
    member: user.id,
    direct: channel.startsWith('D'),
    text: cutTo((state?.values?.[NOTE]?.[NOTE]?.value ?? '').trim(), MAX_NOTE_LENGTH),
  };
}
