import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { CADRE } from '../support/slack-events.js';
import { CLEARED, hearSlack } from '../support/slack-office.js';
import { until } from '../support/until.js';

const { served, open, after, withoutWorker } = officesForFile();
let office: Awaited<ReturnType<typeof hearSlack>>;
let count = 0;

const OWED = `${CADRE} what does Fernhill owe?`;
const [OWNER, OTHER] = ['U0OWNER01', 'C0RANDOM1'];
const cleared = { channel: CLEARED };
const answer = { text: expect.stringContaining('$1,200') };
const saying = (text: string) => [{ text: expect.stringContaining(text) }];
const lastAsked = async () => (await office.questions()).at(-1);

function member(user = {}) {
  const id = `U0MEMBER${++count}`;
  office.slack.users[id] = user;
  return id;
}

beforeAll(async () => {
  const debts = [
    ['Fernhill', 1200, 20],
    ['Oakridge', 3400, 50],
  ];
  office = await hearSlack(await open({ debts, contacts: [] }), served.api.url);
  await office.run();
  await office.idle();
  await office.link(OWNER);
});

describe('a question', () => {
  test('whose original never came is answered from its retry, and is marked until then', async () => {
    const { slack } = office;
    const { ts, mention } = slack.write(member(), OWED, cleared);
    slack.script('chat.postMessage', 'hold');
    await office.deliver(mention, 2);
    await until(() => slack.holding() && slack.reactions.has(`${CLEARED} ${ts} eyes`));
    slack.release();
    await until(() => slack.reactions.size === 0);
    expect(office.thread(ts)).toMatchObject([answer]);
  });

  test('is acknowledged and answered while its mark hangs or fails', async () => {
    office.slack.script('reactions.add', 'hold', { error: 'missing_scope' });
    const { ts } = await office.say(member(), OWED, cleared);
    await until(() => office.thread(ts).length && office.slack.holding());
    office.slack.release();
    await office.settled();
    expect((await office.hear(member(), OWED, cleared)).posts).toMatchObject([answer]);
  });

  test('that cannot be recorded is not acknowledged, and its retry is answered', async () => {
    const { ts, mention } = office.slack.write(member(), OWED, cleared);
    await served.db.$executeRaw`ALTER TABLE "SlackEvent" ADD CONSTRAINT broken CHECK (false) NOT VALID`;
    const { status } = await office.slack.post(served.api.url, mention);
    await served.db.$executeRaw`ALTER TABLE "SlackEvent" DROP CONSTRAINT broken`;
    expect(status).toBe(500);
    await office.deliver(mention, 1);
    await office.settled();
    expect(office.thread(ts)).toMatchObject([answer]);
  });

  test('is answered after the worker comes back, in the order of its thread and not of its arrival', async () => {
    const [asker, { slack }] = [member(), office];
    const first = slack.write(asker, OWED, cleared);
    const second = slack.write(asker, `${CADRE} what does Oakridge owe?`, { ...cleared, thread_ts: first.ts });
    await withoutWorker(async () => {
      for (const { mention } of [second, first]) await office.deliver(mention);
      // The first answer meets a rate limit, which the second must not overtake.
      slack.script('chat.postMessage', { status: 429, retryAfter: 1 });
    });
    await office.settled();
    expect((await office.questions()).slice(-2).map(({ text }) => text)).toEqual([
      'what does Fernhill owe?',
      'what does Oakridge owe?',
    ]);
    expect(office.thread(first.ts)).toMatchObject([answer, ...saying('$3,400')]);
    const where = { recipient: `${CLEARED}/${first.ts}` };
    expect(await served.db.delivery.findMany({ where, orderBy: { id: 'asc' } })).toMatchObject([
      { attempts: 2 },
      { attempts: 1 },
    ]);
  });

  test('that follows another at once, with no mention, is answered second', async () => {
    const asker = member();
    const { ts: thread_ts } = await office.say(asker, OWED, cleared);
    await office.hear(asker, 'and Oakridge?', { ...cleared, thread_ts });
    expect(office.thread(thread_ts)).toMatchObject([answer, ...saying('$3,400')]);
  });

  test('does not mix with another thread, nor with a daily run under way', async () => {
    // None of the three goes on until all have begun.
    const begun = new Set<string>();
    after.assembleContext = after.collect = ({ revisionId }) => until(() => begun.add(revisionId).size >= 3);
    onTestFinished(() => {
      after.assembleContext = after.collect = () => {};
    });
    const asker = member();
    const [daily, ...threads] = await Promise.all([
      office.run(),
      office.hear(asker, OWED, cleared),
      office.hear(asker, `${CADRE} what does Oakridge owe?`, cleared),
    ]);
    await Promise.all(threads.map(({ ts }) => office.hear(asker, 'how late are they?', { ...cleared, thread_ts: ts })));

    const named = ({ text }) => [...new Set(text.match(/Fernhill|Oakridge/g))].join();
    expect(threads.map(({ ts }) => office.thread(ts).map(named))).toEqual([
      ['Fernhill', 'Fernhill'],
      ['Oakridge', 'Oakridge'],
    ]);
    expect(threads.map(({ ts }) => office.thread(ts)[0])).toMatchObject([answer, ...saying('$3,400')]);
    expect((await office.ask(`GET /runs/${daily.id}/kpis/ar_total`)).metric.value).toBe(4600);
    await office.idle();
  });

  test('reaches the employee as it was typed', async () => {
    const colleague = member({ real_name: 'Maya Chen' });
    await office.hear(member(), `${CADRE} is <@${colleague}> on R&amp;D for <http://fern.io|fern.io>?`, cleared);
    expect((await lastAsked()).text).toBe('is @Maya Chen on R&D for fern.io?');
  });

  test('goes on without a mention, until people talk to each other, whose words are not kept', async () => {
    const [asker, colleague] = [member(), member()];
    const { ts: thread_ts } = await office.hear(asker, OWED, cleared);
    const reply = async (who: string, text: string) =>
      (await office.hear(who, text, { ...cleared, thread_ts })).posts.length;
    expect([
      await reply(asker, 'and Oakridge?'),
      await reply(asker, 'Thanks!'),
      await reply(colleague, 'I will ring them about the secret'),
      await reply(asker, 'when will you, secretly?'),
      await reply(colleague, OWED),
      await reply(colleague, 'and in total?'),
    ]).toEqual([1, 0, 0, 0, 1, 1]);
    expect(new Set((await office.questions()).slice(-4).map(({ conversationId }) => conversationId)).size).toBe(1);
    expect(JSON.stringify([await office.events(), await office.questions()])).not.toContain('secret');
  });

  test('that is too long is refused with the limit', async () => {
    expect(await office.hear(member(), `${CADRE} ${'why '.repeat(600)}`, cleared)).toMatchObject({
      posts: [],
      whispers: saying('2,000'),
    });
  });
});

describe('who may ask', () => {
  test.each([
    ['a guest', { is_restricted: true }, CLEARED, 'guests'],
    ['a single-channel guest', { is_ultra_restricted: true }, CLEARED, 'guests'],
    ['a stranger', { is_stranger: true }, CLEARED, 'workspace'],
    ["another workspace's member", { team_id: 'T0THEIRS1' }, CLEARED, 'workspace'],
    ['a member outside a cleared channel', {}, OTHER, 'not cleared'],
  ])('%s is refused in private', async (_, user, channel, why) => {
    const id = member(user);
    const { posts, whispers } = await office.hear(id, OWED, { channel });
    expect([posts, whispers]).toMatchObject([[], [{ user: id, ...saying(why)[0] }]]);
  });

  test('a failed users.info refuses, and a passing failure is tried again', async () => {
    office.slack.script('users.info', { error: 'user_not_visible' }, { status: 503 });
    expect(await office.hear(OWNER, OWED, cleared)).toMatchObject({ posts: [], whispers: saying('who you are') });
    expect((await office.hear(OWNER, OWED, cleared)).posts).toMatchObject([answer]);
  });

  test('elsewhere a linked person is answered in a direct message, and goes on there', async () => {
    const heard = await office.hear(OWNER, OWED, { channel: OTHER });
    expect(heard).toMatchObject({ posts: [{ recipient: OWNER, ...answer }], whispers: saying('direct message') });
    const { conversationId, askerId } = await lastAsked();
    expect(askerId).toBe(office.owner.id);
    expect((await office.hear(OWNER, 'and Oakridge?')).posts).toMatchObject([
      { recipient: OWNER, thread_ts: undefined },
    ]);
    expect((await lastAsked()).conversationId).toBe(conversationId);
  });

  test.each([{ is_ext_shared: true }, { is_pending_ext_shared: true }, { is_org_shared: true }])(
    'a cleared channel that has become %o holds no answer',
    async (sharing) => {
      office.slack.channels[CLEARED] = sharing;
      const [unlinked, linked] = [await office.hear(member(), OWED, cleared), await office.hear(OWNER, OWED, cleared)];
      const { status } = await office.call('POST /api/v1/slack/channels', { body: cleared });
      office.slack.channels[CLEARED] = {};
      expect([unlinked.posts, linked.posts, status]).toMatchObject([[], [{ recipient: OWNER }], 409]);
    },
  );

  test('it is asked again before the answer goes', async () => {
    const asker = member();
    await office.ask('POST /slack/channels', { channel: 'C0BRIEFLY' });
    const after = () => office.ask('DELETE /slack/channels/C0BRIEFLY');
    office.slack.script('chat.postMessage', { status: 429, retryAfter: 1, after });
    const { ts } = await office.say(asker, OWED, { channel: 'C0BRIEFLY' });
    await until(() => office.slack.reactions.has(`C0BRIEFLY ${ts} warning`));
    expect([office.thread(ts), office.slack.whispers.at(-1)]).toMatchObject([
      [],
      { user: asker, ...saying('not sent')[0] },
    ]);
  });

  test('a code links once, a role on another team is not enough, and removing the person ends the link', async () => {
    const [id, thief] = [member({ real_name: 'Sam Lee' }), member()];
    const team = await office.ask('POST /teams', { name: 'Design' });
    const person = await served.api.as('viewer', office.organization, team.id);
    expect((await office.hear(id, 'what does Fernhill owe?')).posts).toMatchObject(saying('do not know you'));

    const { code } = (await person('POST /api/v1/me/slack/code')).body;
    expect((await office.hear(id, `\`${code}\``)).posts).toMatchObject(saying('Test viewer'));
    expect((await office.hear(thief, code)).posts).toMatchObject(saying('has been used'));
    expect(await office.list('/slack/links')).toContainEqual(
      expect.objectContaining({ member: id, memberName: 'Sam Lee' }),
    );
    expect((await office.hear(id, 'what does Fernhill owe?')).posts).toMatchObject(saying('does not reach'));
    expect(JSON.stringify([await office.events(), await office.questions()])).not.toContain(code);

    await office.ask(`DELETE /people/${person.id}`);
    expect(await office.list('/slack/links')).toMatchObject([{ member: OWNER }]);
    const actions = (await office.list('/audit')).map(({ action }) => action);
    expect(actions).toEqual(expect.arrayContaining(['slack.linked', 'slack.unlinked']));
    const entries = await served.db.auditEvent.findMany({ where: { actorId: person.id, action: 'slack.code_issued' } });
    expect(entries).toMatchObject([{ targetId: person.id, details: '{}' }]);
  });

  test('a code expires', async () => {
    const { code } = await office.ask('POST /me/slack/code');
    await served.db.slackLink.updateMany({ where: { userId: office.owner.id }, data: { codeExpiresAt: new Date() } });
    expect((await office.hear(member(), code)).posts).toMatchObject(saying('expired'));
  });
});

test('the asker is told of the kill switch', async () => {
  await office.ask('PUT /kill-switch', { halted: true });
  const { posts } = await office.hear(member(), OWED, cleared);
  await office.ask('PUT /kill-switch', { halted: false });
  expect(posts).toMatchObject(saying('kill switch'));
});

test('the asker is told that the analyst is paused, and a colleague with no figures does not answer for it', async () => {
  const { teamId } = await office.ask('PUT /employees/{employee}/pause', { paused: true });
  await office.ask('POST /employees', { slug: 'qa', teamId });
  const heard = await office.hear(member(), OWED, cleared);
  await office.ask('PUT /employees/{employee}/pause', { paused: false });
  expect(heard).toMatchObject({ posts: [], whispers: saying('is paused') });
});

test('the channel or a name chooses the employee, and one in shadow says so', async () => {
  const { id: employeeId } = await office.ask('POST /employees', { slug: 'project-manager' });
  await office.ask('POST /slack/channels', { channel: 'C0PROJECT', employeeId });
  const inShadow = saying('Project Manager is in shadow');
  expect((await office.hear(member(), OWED, { channel: 'C0PROJECT' })).posts).toMatchObject(inShadow);
  expect((await office.hear(member(), `${CADRE} Project Manager, what is late?`, cleared)).posts).toMatchObject(
    inShadow,
  );
  const named = await office.hear(member(), `${CADRE} Ops Analyst, what does Fernhill owe?`, { channel: 'C0PROJECT' });
  expect([named.posts, (await office.hear(member(), OWED, cleared)).posts]).toMatchObject([[answer], [answer]]);
});

test("another organization's app is answered from that organization's data", async () => {
  const other = await hearSlack(await open({ debts: [['Fernhill', 77, 20]], contacts: [] }), served.api.url);
  await other.run(day());
  const before = await office.events();
  expect((await other.hear(OWNER, OWED, cleared)).posts.filter(({ thread_ts }) => thread_ts)).toMatchObject(
    saying('$77'),
  );
  // The same member of Slack is linked in the first organization alone.
  expect((await other.hear(OWNER, 'what does Fernhill owe?')).posts).toMatchObject(saying('do not know you'));
  expect(await office.events()).toEqual(before);
});
