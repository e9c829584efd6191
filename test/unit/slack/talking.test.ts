import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { appManifest } from '../../../api/slack/manifest.js';
import { escapeMarkdown, linkFigure } from '../../../domain/report/markdown.js';
import type { Card } from '../../../domain/slack/cards.js';
import type { Message } from '../../../integrations/channels/channel.js';
import { openChannel } from '../../../integrations/channels/index.js';
import { slackMessage } from '../../../integrations/channels/slack/blocks.js';
import { openWorkspace } from '../../../integrations/channels/slack/workspace.js';
import { startFakeSlack } from '../../support/fake-slack.js';
import { shown } from '../../support/slack-office.js';
import { BOT } from '../../support/slack-workspace.js';

const answer: Message = { key: 'k1', subject: 'Answer', body: 'Fine.', format: 'answer', sender: 'Analyst' };
const figureUrl = ({ key }) => `https://cadre.example/runs/1?figure=${key}&in=1.1`;
const card: Card = { buttons: ['approve', 'reject', 'send_back'], target: 'a/1' };

async function connect() {
  const slack = await startFakeSlack();
  onTestFinished(slack.close);
  return { slack, channel: await openChannel(slack.setup), workspace: openWorkspace(slack.setup) };
}

test('an answer has no heading, its figures link to their rows, and nothing else in it is a link or a ping', () => {
  const body = `${escapeMarkdown('<!channel> @everyone')} has ${linkFigure('$1,200', { key: 'cash' })}. [Pay](https://a.example)`;
  const { text, blocks } = slackMessage({ ...answer, body, figureUrl });
  expect(text).toBe('&lt;!channel&gt; @everyone has $1,200. [Pay](https://a.example)');
  const linked = text.replace('$1,200', '<https://cadre.example/runs/1?figure=cash&amp;in=1.1|$1,200>');
  expect(blocks).toEqual([{ type: 'section', text: { type: 'mrkdwn', text: linked, verbatim: true } }]);
});

test('a long line is never cut inside a link', () => {
  fc.assert(
    fc.property(fc.nat(80), (pad) => {
      const body = `${'x'.repeat(pad)} ${`${linkFigure('3 months', { key: 'runway' })} `.repeat(100)}`;
      const [first] = shown(slackMessage({ ...answer, body, figureUrl })).split('\n');
      expect(first.replace(/<https:[^<>]+\|3 months>/g, '')).toMatch(/^[x ]*…$/);
    }),
    { seed: 6, numRuns: 30 },
  );
});

test('a letter that does not fit cannot be approved from Slack', () => {
  const letter = (lines: number) =>
    shown(slackMessage({ ...answer, format: 'letter', body: 'Invoice.\n'.repeat(lines), card }));
  expect(letter(10)).toMatch(/Approve\nReject\nSend back$/);
  expect(letter(2000)).toMatch(/The rest is in the portal\.\nNote\nReject\nSend back$/);
});

test('the longest card is within what Slack takes, and keeps its text as text', async () => {
  const { slack, channel } = await connect();
  const long = '<!here> & '.repeat(500);
  const details: Card['above'] = [
    [long, long],
    ['To:', long],
    [long, long, long],
  ];
  const body = '## Part\n\nSome words here.\n\n'.repeat(900);
  const sent = await channel.send('U1', {
    ...answer,
    format: 'markdown',
    body,
    card: { ...card, above: details, below: details.slice(1) },
  });
  expect(sent.outcome).toBe('sent');
  expect(shown(slack.messages[0])).not.toContain('<!');
});

test("a reply in a thread is found among its replies, page by page, and not in the channel's history", async () => {
  const { slack, channel } = await connect();
  const { ts } = slack.write('U1', 'cash?', { channel: 'C1' });
  for (const text of ['a', 'b', 'c']) slack.write('U2', text, { channel: 'C1', thread_ts: ts });
  slack.limits.pageSize = 2;
  const since = new Date();
  expect(await channel.find(`C1/${ts}`, 'k1', since)).toEqual({ outcome: 'absent' });
  const sent = await channel.send(`C1/${ts}`, answer);
  expect(slack.messages.at(-1)).toMatchObject({ thread_ts: ts, text: 'Fine.' });
  expect([await channel.find(`C1/${ts}`, 'k1', since), await channel.find('C1', 'k1', since)]).toEqual([
    sent,
    { outcome: 'absent' },
  ]);
});

test('replacing a message is simply tried again when unclear, and is done if the message is gone', async () => {
  const { slack, channel } = await connect();
  const { providerId } = await channel.send('C1', answer);
  slack.script('chat.update', { status: 500 });
  expect(await channel.send(providerId, { ...answer, body: 'New.' })).toMatchObject({ outcome: 'retry' });
  await channel.send(providerId, { ...answer, body: 'New.' });
  expect(slack.messages).toMatchObject([{ text: 'New.' }]);
  expect(await channel.send('C1:1.000001', answer)).toMatchObject({ outcome: 'sent' });
});

test.each([
  [{}, 'member'],
  [{ team_id: 'T0SISTER', enterprise_user: { teams: ['T0SISTER', BOT.team_id] } }, 'member'],
  [{ is_restricted: true }, 'guest'],
  [{ is_ultra_restricted: true }, 'guest'],
  [{ is_stranger: true }, 'outsider'],
  [{ team_id: 'T0THEIRS' }, 'outsider'],
  [{ team_id: 'T0SISTER', enterprise_user: { teams: ['T0SISTER'] } }, 'outsider'],
  [{ deleted: true }, 'outsider'],
])('a user with %o is a %s', async (user, membership) => {
  const { slack, workspace } = await connect();
  slack.users.U1 = user;
  expect(await workspace.member('U1', BOT.team_id)).toMatchObject({ membership });
});

test('what Slack will not say is unknown, and what it cannot say now is a fault', async () => {
  const { slack, workspace } = await connect();
  slack.script('users.info', { error: 'missing_scope' }, { status: 429, retryAfter: 3 });
  slack.script('conversations.info', { error: 'missing_scope' });
  expect(await workspace.member('U1', BOT.team_id)).toMatchObject({ membership: 'unknown' });
  await expect(workspace.member('U1', BOT.team_id)).rejects.toMatchObject({
    kind: 'unavailable',
    details: { retryAfterMs: 3000 },
  });
  expect(await workspace.channel('C1')).toBeNull();
});

test("the manifest's scopes pass the connection's test, which also tries the app-level token", async () => {
  const { slack } = await connect();
  const tested = async (appToken: string) => (await openChannel({ ...slack.setup, appToken })).test();
  expect(await tested(slack.appToken)).toMatchObject({ ok: true });
  expect(await tested('xapp-wrong')).toMatchObject({ ok: false, message: expect.stringMatching('app-level token') });
});

test('the manifest for HTTP differs only in how Slack reaches Cadre', async () => {
  const request_url = 'https://cadre.example/slack/events';
  const [socket, http] = [parse(await appManifest()), parse(await appManifest(request_url))];
  const { event_subscriptions, interactivity, socket_mode_enabled } = socket.settings;
  expect(socket_mode_enabled).toBe(true);
  expect(http).toEqual({
    ...socket,
    settings: {
      socket_mode_enabled: false,
      event_subscriptions: { ...event_subscriptions, request_url },
      interactivity: { ...interactivity, request_url },
    },
  });
});
