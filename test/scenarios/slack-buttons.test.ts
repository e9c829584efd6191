import { beforeAll, describe, expect, test } from 'vitest';
import { formatDate } from '../../domain/calendar.js';
import { recordPortalUrl } from '../../store/deployment.js';
import { ALLOWLIST, billingOf, day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { hearSlack, shown } from '../support/slack-office.js';
import { until } from '../support/until.js';

const { served, open, withoutWorker } = officesForFile();
const [OWNER, VIEWER] = ['U0OWNER01', 'U0VIEWER1'];
type Hearing = Awaited<ReturnType<typeof hearSlack>>;

async function linked(options) {
  const office = await hearSlack(await open(options), served.api.url);
  await office.link(OWNER);
  return office;
}

async function outcome(message, text: string) {
  await until(() => shown(message).includes(text));
  expect(message.blocks.map(({ type }) => type)).not.toContain('actions');
}

describe('a held action', () => {
  const clients = ['Alder', 'Birch', 'Cedar', 'Damson', 'Elder', 'Fir', 'Gorse'];
  let office: Hearing;
  const held = async (client: string) => ({
    card: await office.showing(OWNER, billingOf(client)),
    action: (await office.actions('reminder')).find(({ about }) => about === client),
  });
  const decisions = async ({ id }) =>
    (await served.db.auditEvent.findMany({ where: { targetId: id, actorType: 'user' } })).map(({ action }) => action);

  beforeAll(async () => {
    await recordPortalUrl(served.db, served.api.url);
    office = await hearSlack(await open({ debts: clients.map((client) => [client, 1200, 20]) }), served.api.url);
    await office.run();
    await office.idle();
    // What was waiting already comes with the link.
    await office.link(OWNER);
    await office.link(VIEWER, await served.api.as('viewer', office.organization));
  });

  test('comes to its approver with draft, recipient and evidence, and a double click sends it once', async () => {
    const { card, action } = await held('Alder');
    const parts = [
      action.draft.subject,
      ...action.draft.body.split('\n'),
      action.evidence[0].label,
      `/actions/${action.id}`,
    ];
    for (const part of parts) expect(shown(card)).toContain(part.trim());

    const clicks = [1, 2].map(() => office.slack.press(OWNER, card, 'Approve'));
    await Promise.all([...clicks, clicks[0]].map((click) => office.deliver(click)));
    await outcome(card, 'Approved by Test owner.');
    await Promise.all([office.delivered(action), office.settled()]);
    expect([office.mailTo(billingOf('Alder')).length, await decisions(action), office.slack.whispers]).toEqual([
      1,
      ['action.approved'],
      [],
    ]);
    expect((await office.receipt(action)).decidedBy.id).toBe(office.owner.id);
  });

  test('is not decided by a stranger, a viewer, or on a version that was not shown', async () => {
    const { card, action } = await held('Birch');
    const stale = office.slack.press(OWNER, card, 'Approve');
    stale.actions[0].value = `${action.id}/${action.version + 1}`;
    for (const click of [
      office.slack.press('U0NOBODY1', card, 'Approve'),
      office.slack.press(VIEWER, card, 'Approve'),
      stale,
    ]) {
      await office.deliver(click);
      await office.settled();
    }
    expect(office.slack.whispers.splice(0)).toMatchObject([
      { user: 'U0NOBODY1', text: expect.stringMatching('do not know you') },
      { user: VIEWER, text: expect.stringMatching('your role') },
      { user: OWNER, text: expect.stringMatching('changed since') },
    ]);
    expect((await office.receipt(action)).status).toBe('held');
  });

  test('gets one decision in a race with the portal, and the card shows the winner', async () => {
    const { card, action } = await held('Cedar');
    await Promise.all([office.deliver(office.slack.press(OWNER, card, 'Approve')), office.decide(action, 'reject')]);
    await office.settled();
    const { status } = await office.receipt(action);
    await outcome(card, `${status === 'approved' ? 'Approved' : 'Rejected'} by Test owner.`);
    expect(await decisions(action)).toEqual([`action.${status}`]);
  });

  test('that was decided in the portal loses its buttons, and a late click is told the outcome', async () => {
    const { card, action } = await held('Damson');
    const late = office.slack.press(OWNER, card, 'Approve');
    office.slack.script('chat.update', { status: 500 });
    await office.decide(action, 'reject', { note: 'They <!channel> paid.' });
    await outcome(card, 'Rejected by Test owner. They &lt;!channel&gt; paid.');
    await office.deliver(late);
    await office.settled();
    expect(office.slack.whispers.at(-1)).toMatchObject({ user: OWNER, text: 'It is already rejected, by Test owner.' });
  });

  test('is decided while no worker runs', async () => {
    const { card, action } = await held('Elder');
    await withoutWorker(async () => {
      await office.deliver(office.slack.press(OWNER, card, 'Approve'));
      await until(async () => (await office.receipt(action)).status === 'approved');
    });
    await Promise.all([outcome(card, 'Approved'), office.delivered(action)]);
  });

  test('is sent back with a note, and the new draft comes with it', async () => {
    const { card } = await held('Fir');
    await office.deliver(office.slack.press(OWNER, card, 'Send back', 'Be warmer.'));
    await outcome(card, 'Sent back by Test owner. Be warmer.');
    expect(shown(await office.showing(OWNER, 'after this note:* Be warmer.'))).toContain(billingOf('Fir'));
  });

  test('that is approved and then void says that it was not sent', async () => {
    const { card } = await held('Gorse');
    await office.owe([['Birch', 1200, 20]]);
    await office.deliver(office.slack.press(OWNER, card, 'Approve'));
    await outcome(card, 'Void, and not sent.');
    await office.idle();
    expect([office.mailTo(billingOf('Gorse')), office.slackTo(VIEWER).filter(({ bot_id }) => bot_id).length]).toEqual([
      [],
      1,
    ]);
  });
});

test('a card that arrives as its action expires still loses its buttons', async () => {
  const office = await linked({
    autonomy: { routes: { brief: [], critical: [], high: [], medium: [] }, approvals: { expireAfter: '4s' } },
  });
  office.slack.script('chat.postMessage', 'hold');
  await office.run();
  const card = await office.showing(OWNER, billingOf('Fernhill'));
  await office.alerted('approval_expired');
  office.slack.release();
  await outcome(card, 'Expired.');
});

test('a flag is snoozed once from Slack, and its message follows the portal and its end', async () => {
  const rule = {
    title: 'Debts',
    kpi: 'ar_total',
    when: 'ar_total > 1000',
    priority: 'high',
    message: 'Owed.',
    next: 'Ring.',
  };
  const office = await linked({ contacts: [], edits: { rules: { debts: rule } } });
  await office.run(day(-1));
  const message = await office.showing(ALLOWLIST['ops.slack'], 'Debts');
  const flag = async () => (await office.list('/employees/{employee}/flags')).find((each) => each.rule === 'debts');

  await office.deliver(office.slack.press('U0NOBODY1', message, 'Snooze for a week'));
  await office.settled();
  expect([(await flag()).snoozedUntil, office.slack.whispers.length]).toEqual([null, 1]);

  const clicks = [1, 2].map(() => office.slack.press(OWNER, message, 'Snooze for a week'));
  await Promise.all(clicks.map((click) => office.deliver(click)));
  await outcome(message, `Snoozed until ${formatDate(day(7))}, by Test owner.`);
  await office.settled();
  expect((await office.list('/audit')).filter(({ action }) => action === 'flag.updated')).toHaveLength(1);

  await office.ask(`PATCH /flags/${(await flag()).id}`, { snooze: null });
  await until(() => shown(message).includes('Snooze until it worsens'));
  await office.owe([['Fernhill', 5, 20]]);
  await office.run();
  await outcome(message, 'It has cleared.');
});
