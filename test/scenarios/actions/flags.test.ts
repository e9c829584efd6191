import { expect, test } from 'vitest';
import { formatDate, weekdayOf } from '../../../domain/calendar.js';
import { ALLOWLIST, day } from '../../support/office.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const { served, open } = officesForFile();
const OPS = ALLOWLIST['ops.slack'];
const rule = (priority: string) => ({
  ...{ title: `A ${priority} matter`, kpi: 'ar_total', when: 'ar_total > 1000', priority },
  ...{ message: 'Receivables are {ar_total}.', next: 'Look at them.' },
});

/** Runs a day on which Fernhill owes that much, over 90 days late. */
async function runOwing(office, offset: number, amount: number) {
  await office.owe([['Oakmere', 300 + offset, -30], ...(amount ? [['Fernhill', amount, 120]] : [])], day(offset));
  const run = await office.run(day(offset));
  await office.idle();
  return run;
}

test.concurrent('each priority takes its own route, and the CEO gets a digest on Friday alone', async () => {
  const priorities = ['critical', 'high', 'medium', 'low'];
  const rules = Object.fromEntries(priorities.map((priority) => [`${priority}_matter`, rule(priority)]));
  const office = await open({ contacts: [], autonomy: { digestDay: 'friday' }, edits: { rules } });
  const friday = [0, -1, -2, -3, -4, -5, -6].find((offset) => weekdayOf(day(offset)) === 'friday');
  await office.owe([['Fernhill', 1200, 20]], day(friday - 1));
  await office.run(day(friday - 1));
  await office.idle();

  const flags = await office.actions('flag');
  const reached = ({ deliveries }) => deliveries.map(({ recipient, status }) => `${recipient} ${status}`).sort();
  expect(Object.fromEntries(flags.map((flag) => [flag.priority, reached(flag)]))).toEqual({
    critical: ['Portal sent', 'U0CEO0001 sent', 'ceo@example.com sent'],
    high: ['C0OPS0001 sent', 'Portal sent'],
    medium: ['Portal sent', 'lead@example.com sent'],
    low: ['Portal sent'],
  });
  expect(office.slack.messages.map(({ recipient }) => recipient).sort()).toEqual([OPS, 'U0CEO0001']);

  await office.run(day(friday));
  await office.idle();
  expect(office.mailTo('ceo@example.com').map(({ subject }) => subject)).toEqual([
    expect.stringContaining('A critical matter'),
    expect.stringContaining(`the week to ${formatDate(day(friday))}`),
  ]);

  // A flag that went to the dashboard alone was carried out too, so its end is told and its receipt stands.
  await office.owe([['Fernhill', 900, 20]], day(friday));
  await office.run(day(friday));
  expect((await office.actions('flag')).map(({ status }) => status)).toEqual(Array(8).fill('granted'));
});

test.concurrent('a digest that fails the check is not sent, and a person is told until it is', async () => {
  const autonomy = { digestDay: weekdayOf(day()) };
  const typed = { ...rule('low'), message: 'Receivables are $90,000.' };
  const office = await open({ contacts: [], autonomy, edits: { rules: { typed } } });
  const alerts = async () => (await office.list('/inbox')).flatMap(({ alert }) => alert?.title ?? []);
  await office.run();
  expect(await office.actions('digest')).toEqual([]);
  expect(await alerts()).toContainEqual(expect.stringMatching(/weekly digest .* was blocked/));

  await office.configure(autonomy, { rules: { typed: null } });
  await office.run();
  await office.delivered((await office.actions('digest'))[0]);
  expect(await alerts()).toEqual([]);
});

test.concurrent('a breach that lasts five days is one alert, and getting worse and recovering are one each', async () => {
  const office = await open({ contacts: [] });
  const counts = [];
  for (const [index, amount] of [1000, 1000, 1050, 1100, 1000, 1500, 0].entries()) {
    expect((await runOwing(office, index - 6, amount)).status).toBe('completed');
    counts.push(office.slack.messages.length);
  }
  expect(counts).toEqual([1, 1, 1, 1, 1, 2, 3]);
  expect(office.slackTo(OPS).map(({ text }) => /(High|Getting worse|Cleared): Old debts/.exec(text)[1])).toEqual([
    'High',
    'Getting worse',
    'Cleared',
  ]);
});

test.concurrent('a flag can be assigned and snoozed, and the brief lists it until its date comes or it worsens', async () => {
  const office = await open({ contacts: [] });
  await runOwing(office, -4, 1000);
  const [flag] = await office.list('/employees/{employee}/flags');
  const member = await served.api.as('member', office.organization, flag.teamId);
  await office.ask(`PATCH /flags/${flag.id}`, { assigneeId: member.id, snooze: day(-2) });
  expect((await member('GET /api/v1/inbox')).body.items).toMatchObject([{ kind: 'flag', id: flag.id }]);
  const briefOf = async (offset, amount) => (await runOwing(office, offset, amount)).results.report;

  expect(await briefOf(-3, 1000)).toContain(`**Snoozed until ${formatDate(day(-2))}:** Old debts`);
  expect(await briefOf(-2, 1000)).not.toContain('Snoozed');
  await office.ask(`PATCH /flags/${flag.id}`, { snooze: 'worse' });
  expect(await briefOf(-1, 1100)).toContain('**Snoozed until it worsens:** Old debts');
  expect(office.slack.messages).toHaveLength(1);
  expect(await briefOf(0, 2000)).not.toContain('Snoozed');
  expect(office.slack.messages).toHaveLength(2);
});

test.concurrent('a quiet day sends one all-clear line, and nobody hears the end of a flag that was only recorded', async () => {
  const office = await open({ contacts: [], autonomy: { allClear: true, routes: { brief: ['ceo.email'] } } });
  await office.dial('shadow');
  await runOwing(office, -2, 1000);
  await office.dial('gated');
  await runOwing(office, -1, 0);
  expect((await office.run()).status).toBe('unchanged');
  await office.idle();

  expect(office.slack.messages).toEqual([]);
  expect(office.mailbox.messages).toMatchObject([
    { subject: expect.stringContaining('brief') },
    { subject: expect.stringContaining('all clear'), text: expect.stringContaining('Nothing has changed since') },
  ]);
});

test.concurrent('a flag that reached some people and was held again leaves the inbox when it clears, and they hear of that', async () => {
  const office = await open({ contacts: [], autonomy: { routes: { brief: [], high: ['ops.slack', 'ceo.email'] } } });
  office.mailbox.script({ code: 550 });
  await runOwing(office, -1, 1000);
  await office.grant('flag', 'approval');
  await office.ask('POST /dead-letters/replay', {});
  await until(async () => (await office.pending()).length);

  await office.grant('flag', 'auto');
  await runOwing(office, 0, 0);
  expect(await office.list('/inbox')).toEqual([]);
  expect(office.slackTo(OPS).at(-1).text).toContain('Cleared');
});
