// biome-ignore-all lint/suspicious/noExplicitAny: Slack's arguments are whatever the client sent.

export const BOT = {
  user_id: 'U0CADRE01',
  bot_id: 'B0CADRE01',
  user: 'cadre',
  team: 'Test Agency',
  team_id: 'T0TEST001',
};

export interface SlackMessage {
  channel: string;
  /** The member's id for a direct message, else the channel's. */
  recipient: string;
  ts: string;
  thread_ts?: string;
  text: string;
  user?: string;
  bot_id?: string;
  blocks?: any[];
  metadata?: { event_type: string; event_payload: Record<string, unknown> };
}

type Arguments = Record<string, any>;

const refuse = (error: string) => ({ ok: false, error });
const parsed = (value: unknown) => (typeof value === 'string' ? JSON.parse(value) : value);
const within = (text: unknown, most: number) => typeof text === 'string' && text.length > 0 && text.length <= most;

const isButton = ({ type, text, action_id, value }: Arguments) =>
  type === 'button' &&
  text?.type === 'plain_text' &&
  within(text.text, 75) &&
  within(action_id, 255) &&
  within(value, 2000);

function isValidBlock({ type, text, elements, label, element }: Arguments) {
  if (type === 'actions')
    return (
      elements?.length > 0 &&
      elements.every(isButton) &&
      new Set(elements.map((each) => each.action_id)).size === elements.length
    );
  if (type === 'input') return label?.type === 'plain_text' && element?.type === 'plain_text_input';
  if (type === 'header') return text?.type === 'plain_text' && within(text.text, 150);
  if (type === 'section') return within(text?.text, 3000);
  if (type === 'context') return elements?.length <= 10 && elements.every((part: Arguments) => within(part.text, 3000));
  return type === 'divider';
}

function contentError({ text, blocks }: Arguments) {
  if (!text && !blocks) return refuse('no_text');
  if (blocks && (blocks.length > 50 || !blocks.every(isValidBlock))) return refuse('invalid_blocks');
  // Slack does not publish this limit.
  return blocks && JSON.stringify(blocks).length > 16_000 ? refuse('msg_blocks_too_long') : null;
}

/** The methods of Slack's Web API, over a workspace in which every well-formed id exists. */
export function slackWorkspace() {
  const messages: SlackMessage[] = [];
  const members = new Map<string, string>();
  /** Slack may give a shorter page than was asked for. */
  const limits = { pageSize: 999 };
  /** By id: where a person or a channel is not an ordinary one of this workspace. */
  const [users, channels]: Record<string, object>[] = [{}, {}];
  /** What one person alone was shown. */
  const whispers: { channel: string; user: string; text: string; thread_ts?: string }[] = [];
  /** As `channel ts name`. */
  const reactions = new Set<string>();
  let micros = 0;

  function nextTs() {
    micros = Math.max(micros + 1, Date.now() * 1000);
    return String(micros).replace(/\d{6}$/, '.$&');
  }

  function add(message: Omit<SlackMessage, 'ts' | 'recipient'>) {
    const ts = nextTs();
    messages.push({ ...message, recipient: members.get(message.channel) ?? message.channel, ts });
    return ts;
  }

  function open(user: string) {
    members.set(`D${user.slice(1)}`, user);
    return `D${user.slice(1)}`;
  }

  const exists = (channel: string) => /^[CG][A-Z\d]+$/.test(channel) || members.has(channel);
  const isMember = (id: string) => /^[UW][A-Z\d]+$/.test(id);

  /** `all` is in the order that the method gives. */
  function page(all: SlackMessage[], { channel, limit = 100, cursor, include_all_metadata }: Arguments) {
    if (!exists(channel)) return refuse('channel_not_found');
    const rest = all.slice(cursor ? all.findIndex(({ ts }) => ts === atob(cursor)) + 1 : 0);
    const shown = rest.slice(0, Math.min(Number(limit), limits.pageSize));
    const has_more = rest.length > shown.length;
    const inFull = /^(true|1)$/.test(String(include_all_metadata));
    return {
      ok: true,
      messages: shown.map(({ channel: _, recipient: __, metadata, ...message }) => ({
        ...{ type: 'message', ...message },
        metadata: metadata && (inFull ? metadata : { event_type: metadata.event_type }),
      })),
      has_more,
      response_metadata: { next_cursor: has_more ? btoa(shown.at(-1)?.ts ?? '') : '' },
    };
  }
  const since = ({ channel, oldest = 0 }: Arguments) =>
    messages.filter((message) => message.channel === channel && +message.ts > +oldest);

  const methods: Record<string, (given: Arguments) => object> = {
    'auth.test': () => ({ ok: true, ...BOT }),
    'users.info': ({ user: id }) =>
      isMember(id)
        ? {
            ok: true,
            user: { id, team_id: BOT.team_id, real_name: `Member ${id}`, is_restricted: false, ...users[id] },
          }
        : refuse('user_not_found'),
    'conversations.info': ({ channel: id }) =>
      exists(id)
        ? { ok: true, channel: { id, name: id.toLowerCase(), is_ext_shared: false, ...channels[id] } }
        : refuse('channel_not_found'),
    'conversations.open': ({ users }) =>
      isMember(users) ? { ok: true, channel: { id: open(users) } } : refuse('user_not_found'),
    'chat.postMessage'(given) {
      const channel = isMember(given.channel) ? open(given.channel) : given.channel;
      const [blocks, metadata] = [parsed(given.blocks), parsed(given.metadata)];
      const error = exists(channel) ? contentError({ ...given, blocks }) : refuse('channel_not_found');
      if (error) return error;
      const isKept = /^[\w-]+$/.test(metadata?.event_type ?? '');
      const [text, { thread_ts }] = [(given.text ?? '').slice(0, 40_000), given];
      const ts = add({ channel, thread_ts, text, blocks, bot_id: BOT.bot_id, ...(isKept && { metadata }) });
      return { ok: true, channel, ts, ...(metadata && !isKept && { warning: 'invalid_metadata_format' }) };
    },
    'chat.update'({ channel, ts, text, blocks }) {
      const message = messages.find((each) => each.channel === channel && each.ts === ts);
      const error = message ? contentError({ text, blocks: parsed(blocks) }) : refuse('message_not_found');
      return error ?? (Object.assign(message, { text, blocks: parsed(blocks) }) && { ok: true, channel, ts });
    },
    'chat.postEphemeral'({ channel, user, text, thread_ts }) {
      if (!exists(channel)) return refuse('channel_not_found');
      // Slack accepts one for a thread that has no replies yet, and shows it nowhere.
      if (!thread_ts || messages.some((each) => each.thread_ts === thread_ts))
        whispers.push({ channel, user, text, thread_ts });
      return { ok: true, message_ts: nextTs() };
    },
    'reactions.add'({ channel, timestamp, name }) {
      const key = `${channel} ${timestamp} ${name}`;
      return reactions.has(key) ? refuse('already_reacted') : reactions.add(key) && { ok: true };
    },
    'reactions.remove': ({ channel, timestamp, name }) =>
      reactions.delete(`${channel} ${timestamp} ${name}`) ? { ok: true } : refuse('no_reaction'),
    'conversations.history': (given) =>
      page(
        since(given)
          .filter(({ ts, thread_ts = ts }) => thread_ts === ts)
          .reverse(),
        given,
      ),
    'conversations.replies'(given) {
      const parent = messages.find(({ channel, ts }) => channel === given.channel && ts === given.ts);
      const replies = since(given).filter((each) => each.thread_ts === given.ts && each !== parent);
      return parent ? page([parent, ...replies], given) : refuse('thread_not_found');
    },
  };
  return { messages, methods, limits, add, open, nextTs, users, channels, whispers, reactions };
}
