import { expect, test } from 'vitest';
import { ALLOWLIST, billingOf, day } from '../../support/office.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const { served, open } = officesForFile();
const CEO = ALLOWLIST['ceo.email'];
const routes = { brief: ['ceo.email'] };
const statuses = (actions) => actions.map(({ status }) => status);

test.concurrent('autonomy is earned: shadow, training, sign-off, and then one type at a time, revocably', async () => {
  const office = await open({ shadow: true, contacts: [], autonomy: { routes, trainingDays: 14 } });
  const refusal = async (path, body) =>
    (await office.call(`PUT /api/v1/employees/${office.employeeId}/${path}`, { body })).body.detail;
  async function briefOf(offset: number) {
    await office.owe([['Fernhill', 1200 + offset, 20]], day(offset));
    await office.run(day(offset));
    return (await office.actions('brief')).at(-1);
  }

  expect(await briefOf(-4)).toMatchObject({ status: 'recorded', deliveries: [] });
  expect(await refusal('dial', { dial: 'gated' })).toMatch(/not been in training/);

  await office.dial('draft_only');
  const trained = await briefOf(-3);
  expect([trained.status, office.mailbox.attempts()]).toEqual(['held', 0]);
  // The portal may send the text as it came, which is no edit.
  expect((await office.decide(trained, 'approve', { payload: trained.payload })).body.editDistance).toBe(0);
  await office.delivered(trained);
  expect(await refusal('dial', { dial: 'gated' })).toMatch(/14 days left/);
  expect(await refusal('grants/brief', { tier: 'auto' })).toMatch(/Nobody has signed off/);

  await served.db.employee.update({ where: { id: office.employeeId }, data: { trainingSince: new Date(0) } });
  await office.dial('gated');
  expect((await briefOf(-2)).status).toBe('held');

  const { types } = await office.grant('brief', 'notify');
  expect(types.filter(({ outcome }) => outcome !== 'hold')).toMatchObject([
    { type: 'brief', record: { recorded: 1, approved: 1, edited: 0 } },
  ]);
  const granted = await briefOf(-1);
  await office.delivered(granted);
  expect(await office.alerted('notice')).toMatchObject({ actionId: granted.id });

  await office.grant('brief', 'approval');
  expect((await briefOf(0)).status).toBe('held');
  expect(office.mailTo(CEO)).toHaveLength(2);
});

test.concurrent('a revoked grant holds an unsent action again, and its approval sends the edit to everybody', async () => {
  const office = await open({
    contacts: [],
    autonomy: { routes: { brief: ['ceo.email', 'ops.slack'] } },
    delivery: { attempts: 20 },
  });
  office.slack.always('chat.postMessage', { status: 429, retryAfter: 1 });
  office.mailbox.always({ code: 550 });
  await office.run();
  const [brief] = await office.actions('brief');
  await office.delivered(brief, 'dead');
  await office.grant('brief', 'approval');

  const [held] = await until(async () => (await office.pending()).length > 0 && office.pending());
  expect(held).toMatchObject({ id: brief.id, version: brief.version + 1 });
  expect(held.verdicts.at(-1)).toMatchObject({ when: 'before_sending', outcome: 'hold' });

  // A replay is no way round the gate, and does not leave the delivery pending.
  office.mailbox.always('ok');
  office.slack.always('chat.postMessage', 'ok');
  await office.ask('POST /dead-letters/replay', {});
  await office.idle();
  expect([office.mailbox.messages, office.slack.messages]).toEqual([[], []]);

  await office.decide(held, 'approve', { payload: { subject: 'Read and approved' } });
  await office.idle();
  expect(office.mailbox.messages.map(({ subject }) => subject)).toEqual(['Read and approved']);
  expect(office.slack.messages.map(({ text }) => text)).toEqual([expect.stringContaining('Read and approved')]);
});

test.concurrent('a rejected action stays rejected when the policy is loosened', async () => {
  const office = await open({ autonomy: { routes } });
  await office.owe([['Fernhill', 1200, 100]], day(-1));
  await office.dial('draft_only');
  await office.run(day(-1));
  for (const action of await office.pending()) await office.decide(action, 'reject');

  await office.dial('autonomous');
  await office.grant('reminder', 'auto');
  await office.run(day(-1));
  await office.run();
  expect(statuses(await office.list('/actions'))).toEqual(['rejected', 'rejected', 'rejected']);
  expect([office.mailbox.attempts(), office.slack.calls]).toEqual([0, []]);
});

test.concurrent('one reminder for each client, net of credits, to a confirmed contact alone, and none while one is pending or recent', async () => {
  const office = await open({ contacts: ['Fernhill', 'Kestrel', 'Oakmere'] });
  const debts = [
    ...[
      ['Fernhill', 1200, 40],
      ['Fernhill', 800, 30],
      ['Fernhill', -500, 25],
      ['Fernhill', 9000, -30],
    ],
    ...[
      ['Kestrel', 700, 30],
      ['Kestrel', -700, 25],
      ['Oakmere', 400, -30],
      ['Unconfirmed', 5000, 30],
    ],
  ];
  await office.owe(debts, day(-2));
  await office.run(day(-2));
  const [reminder, ...others] = await office.actions('reminder');
  expect(others).toEqual([]);
  expect(reminder.draft.body).toContain('Total past due: $1,500.00');

  await office.run(day(-1));
  expect(await office.actions('reminder')).toEqual([reminder]);
  await office.decide(reminder);
  await office.delivered(reminder);
  await office.run(day(13));
  expect(statuses(await office.actions('reminder'))).toEqual(['approved']);

  await office.owe(debts, day(16));
  await office.run(day(16));
  expect(statuses(await office.actions('reminder'))).toEqual(['approved', 'held']);
  expect(office.mailbox.messages.map(({ recipients }) => recipients)).toEqual([[billingOf('Fernhill')]]);
});

test.concurrent('a reminder is void once its balance or its contact has changed, whether a run or the send finds out', async () => {
  const debts = (paid: number) => [
    ['Alder', 1200 - paid, 20],
    ['Birch', 1200 - paid, 20],
    ['Cedar', 1200, 20],
  ];
  const office = await open({ debts: debts(0) });
  await office.run();
  const [alder, birch, cedar] = await office.pending();

  await office.owe(debts(200));
  await office.ask('POST /contacts', { client: 'Cedar', email: 'new@client.example' });
  for (const action of [alder, cedar]) await office.decide(action);
  await office.idle();
  await office.run();

  const changed = { status: 'void', note: 'The past-due balance has changed from $1,200.00 to $1,000.00.' };
  expect(await Promise.all([alder, birch, cedar].map(office.receipt))).toMatchObject([
    changed,
    changed,
    { status: 'void', note: expect.stringContaining('no longer the confirmed') },
  ]);
  expect((await office.decide(birch)).body.outcome).toBe('void');
  expect((await office.pending()).map(({ evidence }) => evidence.at(-1).value)).toEqual([1000, 1000, 1200]);
  expect(office.mailbox.attempts()).toBe(0);
});
