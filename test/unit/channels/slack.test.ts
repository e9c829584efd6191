import { describe, expect, onTestFinished, test } from 'vitest';
import type { Message } from '../../../integrations/channels/channel.js';
import { openChannel } from '../../../integrations/channels/index.js';
import { type SlackReply, startFakeSlack } from '../../support/fake-slack.js';
import { until } from '../../support/until.js';

const message: Message = {
  key: 'k1',
  subject: 'Cash is low',
  body: 'Call the bank.',
  format: 'markdown',
  sender: 'Analyst',
};
const OPS = 'C0OPS0001';
const POST = 'chat.postMessage';

async function connect(timeoutMs?: number, options?: Parameters<typeof startFakeSlack>[0]) {
  const slack = await startFakeSlack(options);
  onTestFinished(slack.close);
  return { slack, channel: await openChannel(slack.setup, timeoutMs) };
}

describe('sending to Slack', () => {
  test('a delivery is one message that carries its key and unfurls nothing', async () => {
    const { slack, channel } = await connect();
    const result = await channel.send(OPS, message);
    expect(result).toEqual({ outcome: 'sent', providerId: `${OPS}:${slack.messages[0]?.ts}` });
    expect(slack.messages).toMatchObject([{ text: 'Cash is low', metadata: { event_payload: { key: 'k1' } } }]);
    expect(slack.calls).toMatchObject([{ given: { unfurl_links: 'false', unfurl_media: 'false', parse: 'none' } }]);
  });

  test("a member's id opens a direct message, where the lookup finds it", async () => {
    const { slack, channel } = await connect();
    const result = await channel.send('U0CEO0001', message);
    expect(slack.messages).toMatchObject([{ channel: 'D0CEO0001', recipient: 'U0CEO0001' }]);
    expect(await channel.find?.('U0CEO0001', 'k1', new Date())).toEqual(result);
  });

  test.each<[SlackReply, object]>([
    [
      { status: 429, retryAfter: 7 },
      { outcome: 'retry', retryAfterMs: 7000 },
    ],
    [{ status: 429 }, { outcome: 'retry' }],
    [
      { status: 503, retryAfter: 2 },
      { outcome: 'retry', retryAfterMs: 2000 },
    ],
    [{ status: 500 }, { outcome: 'unclear' }],
    [{ status: 504 }, { outcome: 'unclear' }],
    [{ status: 404 }, { outcome: 'refused', endpoint: true }],
    [{ status: 200, body: '<html>Sign in</html>' }, { outcome: 'unclear' }],
    [{ error: 'not_in_channel' }, { outcome: 'refused', endpoint: false, reason: expect.stringMatching(/Invite/) }],
    [{ error: 'invalid_blocks' }, { outcome: 'refused', endpoint: false }],
    [{ error: 'token_revoked' }, { outcome: 'refused', endpoint: true }],
    [{ error: 'ratelimited' }, { outcome: 'retry' }],
    [{ error: 'internal_error' }, { outcome: 'unclear' }],
    ['reset', { outcome: 'unclear' }],
  ])('the reply %j is read rightly after one request', async (reply, expected) => {
    const { slack, channel } = await connect();
    slack.script(POST, reply);
    expect(await channel.send(OPS, message)).toMatchObject(expected);
    expect(slack.calls).toHaveLength(1);
  });

  test('a refused connection certainly sent nothing', async () => {
    const { slack, channel } = await connect();
    await slack.close();
    expect(await channel.send(OPS, message)).toMatchObject({ outcome: 'retry' });
  });

  test('a connection lost while opening a direct message certainly sent nothing', async () => {
    const { slack, channel } = await connect();
    slack.script('conversations.open', 'reset');
    expect(await channel.send('U0CEO0001', message)).toMatchObject({ outcome: 'retry' });
  });

  test('a post that is never answered is unclear, and its connection is closed', async () => {
    const { slack, channel } = await connect(1000);
    slack.script(POST, 'hold');
    expect(await channel.send(OPS, message)).toEqual({ outcome: 'unclear', reason: 'Slack did not answer in time.' });
    await until(() => slack.holding() === 0);
  });
});

describe('looking a message up', () => {
  test('follows short pages, and allows for a clock that is ahead', async () => {
    const { slack, channel } = await connect();
    const sent = await channel.send(OPS, message);
    for (let count = 0; count < 7; count += 1) slack.add({ channel: OPS, text: 'Chatter' });
    slack.limits.pageSize = 2;
    expect(await channel.find?.(OPS, 'k1', new Date(Date.now() + 60_000))).toEqual(sent);
    expect(await channel.find?.(OPS, 'k2', new Date())).toEqual({ outcome: 'absent' });
  });

  test("another app's message with the same key does not count", async () => {
    const { slack, channel } = await connect();
    const metadata = { event_type: 'cadre_delivery', event_payload: { key: 'k1' } };
    slack.add({ channel: OPS, text: 'Copy', bot_id: 'B0OTHER01', metadata });
    expect(await channel.find?.(OPS, 'k1', new Date())).toEqual({ outcome: 'absent' });
  });

  test.each<SlackReply>([
    { error: 'missing_scope' },
    { status: 429, retryAfter: 60 },
    { status: 200, body: '{"ok":true,"messages":[],"has_more":true}' },
    'reset',
  ])('is unknown, not absent, when a later page gives %j', async (reply) => {
    const { slack, channel } = await connect();
    for (const text of ['One', 'Two']) slack.add({ channel: OPS, text });
    slack.limits.pageSize = 1;
    slack.script('conversations.history', 'ok', reply);
    expect(await channel.find?.(OPS, 'k1', new Date())).toMatchObject({ outcome: 'unknown' });
  });
});

test('testing the connection posts nothing, and names a bad token or a missing scope', async () => {
  const { slack, channel } = await connect();
  expect(await channel.test()).toEqual({ ok: true, message: 'Connected to Test Agency as cadre.' });
  const wrong = await openChannel({ ...slack.setup, token: 'xoxb-wrong' });
  expect(await wrong.test()).toEqual({ ok: false, message: 'Slack answered invalid_auth. Replace the bot token.' });
  expect(slack.messages).toEqual([]);

  const narrow = await connect(undefined, { scopes: ['chat:write', 'im:write', 'im:history', 'groups:history'] });
  expect(await narrow.channel.test()).toMatchObject({ ok: false, message: expect.stringMatching('channels:history') });
});
