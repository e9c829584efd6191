import { afterAll, expect, test } from 'vitest';
import { WEEKDAYS } from '../../domain/calendar.js';
import { startDeployment } from '../support/analyze.js';
import { caller, serveApi } from '../support/api.js';
import { startMailbox } from '../support/mailbox.js';
import { ALLOWLIST, day, openOffice } from '../support/office.js';
import { until } from '../support/until.js';

// All the work here is done by one `cadre start`. The test's own API only signs people in.
const demoMail = await startMailbox();
const deployment = await startDeployment({ CADRE_ORG: 'demo', ...demoMail.env });
const servers = await deployment.open();
const api = await serveApi(servers);
const toClose = [api, deployment, demoMail];
afterAll(async () => {
  for (const each of toClose) await each.close();
});

async function open(options) {
  const office = await openOffice({ ...servers, api }, { ...options, url: deployment.url });
  toClose.push(office);
  return office;
}
const briefTo = (...brief: string[]) => ({ contacts: [], autonomy: { routes: { brief } } });
const kinds = async (office) => (await office.list('/inbox')).map(({ kind, alert }) => alert?.kind ?? kind).sort();

test('the demo has reminders waiting as soon as it is ready, and an approved one arrives', async () => {
  const token = (await deployment.cadre(['token'])).stdout.trim();
  const call = caller(deployment.url, { Authorization: `Bearer ${token}` });
  const { items } = (await call('GET /api/v1/approvals', { query: { status: 'pending' } })).body;
  expect(items.length).toBeGreaterThan(1);
  expect(new Set(items.map(({ type, confidence }) => `${type} ${confidence}`))).toEqual(new Set(['reminder 0.95']));

  const [{ id, version, deliveries }] = items;
  await call(`POST /api/v1/approvals/${id}/decision`, { body: { decision: 'approve', version } });
  expect((await until(() => demoMail.messages[0])).recipients).toEqual([deliveries[0].recipient]);
});

test('failures open the breaker and make dead letters, and a replay sends only those in its scope', async () => {
  const office = await open({
    ...briefTo('ops.slack', 'lead.email'),
    delivery: { attempts: 2, breakAfter: 2, breakFor: '1h' },
  });
  office.slack.always('chat.postMessage', { status: 503 });
  office.mailbox.script({ code: 550 });
  await office.run(day(-1));
  await office.alerted('breaker_open');
  await until(async () => (await office.list('/deliveries', { status: 'dead' })).length === 2);
  await office.idle();
  expect(await kinds(office)).toEqual(['breaker_open', 'dead_letter', 'dead_letter']);
  // Operations has only Slack, which is what is failing.
  expect(office.mailTo(ALLOWLIST['ceo.email'])).toMatchObject([{ subject: 'Slack is failing' }]);

  await office.owe([['Fernhill', 900, 20]]);
  await office.run();
  await until(async () => (await office.list('/deliveries')).some(({ reason }) => reason?.includes('is paused')));
  expect(office.slack.calls).toHaveLength(2);

  office.slack.always('chat.postMessage', 'ok');
  const [first, second] = await office.actions('brief');
  const replay = async (scope) => (await office.ask('POST /dead-letters/replay', scope)).replayed;
  expect([await replay({ actionId: second.id }), await replay({ since: '2999-01-01T00:00:00Z' })]).toEqual([0, 0]);
  expect(await replay({ channel: 'slack' })).toBe(1);
  await office.delivered(first);
  expect([office.slack.messages.length, await kinds(office)]).toEqual([1, ['dead_letter']]);
});

test('an open breaker lets a probe through after its pause, and closes when that succeeds', async () => {
  const office = await open({ ...briefTo('ops.slack'), delivery: { breakAfter: 1, breakFor: '1s' } });
  office.slack.script('chat.postMessage', { status: 503 });
  await office.run();
  await office.delivered((await office.actions('brief'))[0]);
  const [failed, probe] = office.slack.calls;
  expect(probe.at - failed.at).toBeGreaterThanOrEqual(1000);
  expect([await kinds(office), await servers.db.breaker.count()]).toEqual([[], 0]);
});

test('an approval that nobody decides expires, and nothing is sent', async () => {
  const office = await open({ autonomy: { approvals: { expireAfter: '1s' } } });
  await office.run();
  await office.alerted('approval_expired');
  const [reminder] = await office.actions('reminder');
  expect(reminder).toMatchObject({ status: 'expired', deliveries: [{ status: 'cancelled' }] });
  expect((await office.decide(reminder)).body.outcome).toBe('expired');
  expect(office.mailbox.attempts()).toBe(0);
});

test('a spent error budget degrades the employee until a person restores it', async () => {
  const office = await open({
    debts: [
      ['Alder', 900, 20],
      ['Birch', 900, 20],
    ],
    autonomy: { errorBudget: { errors: 2 } },
  });
  await office.run(day(-1));
  const degradedAt = async () => (await office.ask('GET /employees/{employee}/autonomy')).degradedAt;
  for (const reminder of await office.pending()) {
    await office.sweep();
    expect(await degradedAt()).toBeNull();
    await office.decide(reminder, 'reject');
  }
  await office.sweep();
  await office.idle();
  expect(office.slack.messages).toMatchObject([{ text: expect.stringContaining('spent its error budget') }]);

  await office.owe([['Alder', 800, 20]]);
  await office.run();
  expect(await office.pending()).toMatchObject([
    { type: 'brief', verdicts: [{ reasons: [expect.stringContaining('error budget')] }] },
  ]);
  await office.ask('POST /employees/{employee}/restoration');
  await office.sweep();
  expect([await degradedAt(), await kinds(office)]).toEqual([null, ['approval']]);
});

test('missing output raises one alarm and fails /freshz, until there is output', async () => {
  const office = await open({ contacts: [], edits: { schedule: { time: '07:00', days: WEEKDAYS } } });
  const freshness = async () => (await fetch(`${deployment.url}/freshz`)).status;
  await office.upload('aging.csv', 'a,b\n1,2\n');
  await office.scheduledSince(0);
  await office.sweep();
  await office.alerted('run_failed');
  await office.sweep();
  await office.sweep();
  await office.idle();
  expect([await kinds(office), await freshness()]).toEqual([['missing_output', 'run_failed'], 503]);
  expect(office.slack.messages.filter(({ text }) => text.includes('no output'))).toHaveLength(1);

  await office.owe([['Fernhill', 900, 20]]);
  await office.run();
  expect([await kinds(office), await freshness()]).toEqual([['run_failed'], 200]);
});
