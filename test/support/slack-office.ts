import type { Office } from './office.js';
import { until } from './until.js';

export const CLEARED = 'C0FINANCE';

/** Everything that a message shows. */
export function shown({ blocks = [] }: { blocks?: object[] }) {
  const texts: string[] = [];
  JSON.stringify(blocks, (key, value) => (key === 'text' && typeof value === 'string' ? texts.push(value) : value));
  return texts.join('\n');
}

/** Lets an office's Slack reach the Cadre at `url`, with one cleared channel. */
export async function hearSlack(office: Office, url: string, transport: 'http' | 'socket' = 'http') {
  const { slack, db, organization } = office;
  const { appToken, signingSecret, sockets } = slack;
  await office.ask('PUT /channels/slack', {
    ...slack.setup,
    ...(transport === 'http' ? { signingSecret } : { appToken }),
  });
  await office.ask('POST /slack/channels', { channel: CLEARED });
  if (transport === 'socket') await until(sockets.connected);

  /** Until it is acknowledged. */
  async function deliver(payload, retry = 0) {
    if (transport === 'socket') return void (await until(sockets.push(payload, retry)));
    const { status, text } = await slack.post(url, payload, { retry });
    if (status !== 200) throw new Error(`${status} ${text}`);
  }
  const mine = { organizationId: organization.id };
  /** Waits until every event has been seen through, so that a count of messages is final. */
  async function settled() {
    await until(async () => !(await db.slackEvent.count({ where: { ...mine, dueAt: { not: null } } })));
  }
  async function say(...written: Parameters<typeof slack.write>) {
    const message = slack.write(...written);
    for (const event of message.events) await deliver(event);
    return message;
  }

  return {
    ...office,
    ...{ deliver, settled, say },
    events: () => db.slackEvent.findMany({ where: mine, orderBy: { id: 'asc' } }),
    questions: () => db.question.findMany({ where: mine, orderBy: { runId: 'asc' } }),
    /** Says it, and gives what Cadre then posted and whispered. */
    async hear(...written: Parameters<typeof slack.write>) {
      const [messages, whispers] = [slack.messages.length, slack.whispers.length];
      const { ts } = await say(...written);
      await settled();
      const posts = slack.messages.slice(messages).filter(({ bot_id }) => bot_id);
      return { ts, posts, whispers: slack.whispers.slice(whispers) };
    },
    /** As a person does: a code from the portal, sent to Cadre in Slack. */
    async link(member: string, as = office.call) {
      await say(member, (await as('POST /api/v1/me/slack/code')).body.code);
      await settled();
      if ((await as('GET /api/v1/me/slack')).body.link?.member !== member) throw new Error(`${member} was not linked.`);
    },
    /** Cadre's replies under a message. */
    thread: (ts: string) => slack.messages.filter(({ thread_ts, bot_id }) => bot_id && thread_ts === ts),
    /** Waits for a message to that address which shows the text. */
    showing: (address: string, text: string) =>
      until(() => office.slackTo(address).find((message) => message.bot_id && shown(message).includes(text))),
  };
}
