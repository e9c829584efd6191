// biome-ignore-all lint/suspicious/noExplicitAny: Slack's arguments are whatever the client sent.

const BOT = {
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
  text: string;
  bot_id?: string;
  blocks?: any[];
  metadata?: { event_type: string; event_payload: Record<string, unknown> };
}

type Arguments = Record<string, any>;

const refuse = (error: string) => ({ ok: false, error });
const parsed = (value: unknown) => (typeof value === 'string' ? JSON.parse(value) : value);
const within = (text: unknown, most: number) => typeof text === 'string' && text.length > 0 && text.length <= most;

function isValidBlock({ type, text, elements }: Arguments) {
  if (type === 'header') return text?.type === 'plain_text' && within(text.text, 150);
  if (type === 'section') return within(text?.text, 3000);
  if (type === 'context') return elements?.length <= 10 && elements.every((part: Arguments) => within(part.text, 3000));
  return type === 'divider';
}

/** The methods of Slack's Web API, over a workspace in which every well-formed id exists. */
export function slackWorkspace() {
  const messages: SlackMessage[] = [];
  const members = new Map<string, string>();
  /** Slack may give a shorter page than was asked for. */
  const limits = { pageSize: 999 };
  let micros = 0;

  function add(message: Omit<SlackMessage, 'ts' | 'recipient'>) {
    micros = Math.max(micros + 1, Date.now() * 1000);
    const ts = String(micros).replace(/\d{6}$/, '.$&');
    messages.push({ ...message, recipient: members.get(message.channel) ?? message.channel, ts });
    return ts;
  }

  function open(user: string) {
    members.set(`D${user.slice(1)}`, user);
    return `D${user.slice(1)}`;
  }

  const exists = (channel: string) => /^[CG][A-Z\d]+$/.test(channel) || members.has(channel);
  const isMember = (id: string) => /^[UW][A-Z\d]+$/.test(id);

  const methods: Record<string, (given: Arguments) => object> = {
    'auth.test': () => ({ ok: true, ...BOT }),
    'conversations.open': ({ users }) =>
      isMember(users) ? { ok: true, channel: { id: open(users) } } : refuse('user_not_found'),
    'chat.postMessage'(given) {
      const channel = isMember(given.channel) ? open(given.channel) : given.channel;
      const [blocks, metadata] = [parsed(given.blocks), parsed(given.metadata)];
      if (!exists(channel)) return refuse('channel_not_found');
      if (!given.text && !blocks) return refuse('no_text');
      if (blocks && (blocks.length > 50 || !blocks.every(isValidBlock))) return refuse('invalid_blocks');
      // Slack does not publish this limit.
      if (blocks && JSON.stringify(blocks).length > 16_000) return refuse('msg_blocks_too_long');
      const isKept = /^[\w-]+$/.test(metadata?.event_type ?? '');
      const text = (given.text ?? '').slice(0, 40_000);
      const ts = add({ channel, text, blocks, bot_id: BOT.bot_id, ...(isKept && { metadata }) });
      return { ok: true, channel, ts, ...(metadata && !isKept && { warning: 'invalid_metadata_format' }) };
    },
    'conversations.history'({ channel, oldest = 0, limit = 100, cursor, include_all_metadata }) {
      if (!exists(channel)) return refuse('channel_not_found');
      const before = cursor ? Number(atob(cursor)) : Number.POSITIVE_INFINITY;
      const all = messages
        .filter((message) => message.channel === channel && +message.ts > +oldest && +message.ts < before)
        .reverse();
      const page = all.slice(0, Math.min(Number(limit), limits.pageSize));
      const has_more = all.length > page.length;
      const inFull = /^(true|1)$/.test(String(include_all_metadata));
      return {
        ok: true,
        messages: page.map(({ ts, text, blocks, bot_id, metadata }) => ({
          ...{ type: 'message', ts, text, blocks, bot_id },
          metadata: metadata && (inFull ? metadata : { event_type: metadata.event_type }),
        })),
        has_more,
        response_metadata: { next_cursor: has_more ? btoa(page.at(-1)?.ts ?? '') : '' },
      };
    },
  };
  return { messages, methods, limits, add };
}
