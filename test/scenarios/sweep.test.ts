import { randomUUID } from 'node:crypto';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { catchUpAfterOutages, settleSchedules } from '../../api/orchestration/catch-up.js';
import { scheduleIdOf, startSweeping, sweepScheduleId } from '../../api/orchestration/schedules.js';
import { formatDate, WEEKDAYS } from '../../domain/calendar.js';
import { openDatabase } from '../../store/database.js';
import { connectTemporal } from '../../temporal.config.js';
import { activitySummary, WORKFLOW_SUMMARIES } from '../../workflows/summaries.js';
import { serveApi } from '../support/api.js';
import { readHistory } from '../support/history.js';
import { ALLOWLIST, day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';

const { served, open, after } = officesForFile();
const daily = {
  contacts: [],
  autonomy: { routes: { brief: ['ceo.email'] } },
  edits: { schedule: { time: '07:00', days: WEEKDAYS } },
};
const freshness = async () => (await served.api.nobody()('GET /freshz')).status;
const fire = (office) => served.temporal.schedule.getHandle(scheduleIdOf(office.employeeId)).trigger();
const runWith = (office, status) => until(async () => (await office.list('/runs', { status }))[0]);

// The tests say when it sweeps.
beforeAll(async () => {
  await startSweeping(served);
  await until(async () => (await freshness()) === 200);
  const schedule = served.temporal.schedule.getHandle(sweepScheduleId(served.taskQueue));
  await schedule.pause();
  await until(async () => (await schedule.describe()).info.runningActions.length === 0);
});

test('/freshz fails once the sweep has been silent for ten minutes', async () => {
  await served.db.deployment.updateMany({ data: { sweptAt: new Date(Date.now() - 11 * 60_000) } });
  expect(await freshness()).toBe(503);
});

/** A task queue that no worker polls, so that its sweeps stay open. */
function unpolledQueue() {
  const taskQueue = `unpolled-${randomUUID()}`;
  const schedule = served.temporal.schedule.getHandle(sweepScheduleId(taskQueue));
  onTestFinished(() => schedule.delete());
  return { taskQueue, schedule };
}

function missingDatabase() {
  const db = openDatabase(Object.assign(new URL(served.databaseUrl), { pathname: '/missing' }).href);
  onTestFinished(() => db.$disconnect());
  return db;
}

test('a sweep that is asked for while the very first one runs follows it', async () => {
  const { taskQueue, schedule } = unpolledQueue();
  const started = async () => (await schedule.describe()).info.recentActions.map(({ action }) => action.workflow);
  await startSweeping({ ...served, taskQueue });
  const { workflowId, firstExecutionRunId } = await until(async () => (await started())[0]);
  expect((await schedule.describe()).info.runningActions).toHaveLength(1);
  await startSweeping({ ...served, taskQueue });
  await served.temporal.workflow.getHandle(workflowId, firstExecutionRunId).terminate();
  await until(async () => (await started()).length >= 2);
});

test('Schedules that a request left unset are set, though Temporal was never down', async () => {
  const office = await open(daily);
  const schedule = served.temporal.schedule.getHandle(scheduleIdOf(office.employeeId));
  await schedule.delete();
  const quiet = { ...served, log: served.log.child({}, { level: 'silent' }) };
  onTestFinished(catchUpAfterOutages(quiet, false));
  await settleSchedules(quiet, { db: missingDatabase(), organizationId: office.organization.id });
  await until(() => schedule.describe().catch(() => null));
});

test('catching up without a database says so, and asks for one sweep and not for one a second', async () => {
  const temporal = await connectTemporal(served.temporalTarget, served.keyring);
  const log = served.log.child({}, { level: 'silent' });
  const [probes, triggers] = ['getSystemInfo', 'patchSchedule'].map((call) => vi.spyOn(temporal.workflowService, call));
  const warn = vi.spyOn(log, 'warn');
  const stop = catchUpAfterOutages({ ...served, ...unpolledQueue(), temporal, log, db: missingDatabase() }, true);
  await until(() => probes.mock.calls.length >= 3);
  await stop();
  await temporal.connection.close();
  expect(triggers).toHaveBeenCalledOnce();
  expect(warn.mock.calls.map(([, message]) => message)).toEqual([expect.stringContaining('schedules were not set')]);
});

test('after a three-day outage one report arrives, and names the days missed', async () => {
  const office = await open(daily);
  await office.sweep();
  expect(await freshness()).toBe(200);
  await office.scheduledSince(3);
  expect(await freshness()).toBe(503);

  // Temporal's own catch-up and the sweep both come for the last day.
  await Promise.all([fire(office), office.sweep()]);
  await runWith(office, 'completed');
  await office.sweep();
  await office.idle();

  expect(await office.list('/runs')).toMatchObject([{ date: day(), revision: 1 }]);
  const [first, second, third] = [-3, -2, -1].map((offset) => formatDate(day(offset)));
  expect(office.mailbox.messages.map(({ text }) => text.replace(/\s+/g, ' '))).toEqual([
    expect.stringMatching(`There was no brief on ${first}[,;] ${second}[,;]? and ${third}`),
  ]);
  expect([await office.list('/inbox'), await freshness()]).toEqual([[], 200]);
});

test('a scheduled run that fails is parked and alerts once, until it is run again', async () => {
  const office = await open(daily);
  await office.upload('aging.csv', 'a,b\n1,2\n');
  await fire(office);
  const { runId } = await office.alerted('run_failed');
  await office.idle();
  expect(office.slackTo(ALLOWLIST['ops.slack'])).toMatchObject([{ text: expect.stringContaining('failed') }]);

  await office.owe([['Fernhill', 1200, 20]]);
  await office.ask(`POST /runs/${runId}/revisions`);
  await runWith(office, 'completed');
  expect(await office.list('/inbox')).toEqual([]);
});

test('a scheduled run that the kill switch cut off is run again once it is off', async () => {
  const office = await open(daily);
  after.collect = () => office.ask('PUT /kill-switch', { halted: true });
  await fire(office);
  expect((await runWith(office, 'failed')).problems).toEqual([expect.stringContaining('kill switch')]);
  delete after.collect;
  await office.scheduledSince(0);

  await office.ask('PUT /kill-switch', { halted: false });
  await office.sweep();
  expect(await runWith(office, 'completed')).toMatchObject({ trigger: 'schedule', revision: 2 });
  await office.idle();
  expect([office.mailbox.messages.length, await office.list('/inbox')]).toEqual([1, []]);
});

test('decisions made while Temporal is out of reach stand, and the sweep repairs the lost signals and starts', async () => {
  const office = await open({
    debts: [
      ['Alder', 1200, 20],
      ['Birch', 1200, 20],
    ],
  });
  await office.run();
  const [approved, sentBack] = await office.pending();
  await until(async () => !(await served.db.action.count({ where: { wakeAt: { lte: new Date() } } })));

  const temporal = await connectTemporal(served.temporalTarget, served.keyring);
  await temporal.connection.close();
  const cutOff = await serveApi({ ...served, temporal, log: served.log.child({}, { level: 'silent' }) });
  const owner = await cutOff.as('owner', office.organization);
  expect((await office.decide(approved, 'approve', {}, owner)).status).toBe(200);
  expect((await office.decide(sentBack, 'send_back', {}, owner)).status).toBe(200);
  await cutOff.close();
  const hold = served.temporal.workflow.getHandle(`approval/${approved.id}`);
  expect([(await hold.describe()).status.name, office.mailbox.attempts()]).toEqual(['RUNNING', 0]);
  await runWith(office, 'queued');

  await office.sweep();
  expect(await hold.result()).toBe('approved');
  await office.delivered(approved);
  await until(async () => (await office.pending()).some(({ about }) => about === 'Birch'));
  expect(office.mailbox.messages).toHaveLength(1);
});

test('the history of a run, a hold, a retried delivery and a sweep holds ids and fixed words alone', async () => {
  const office = await open();
  office.mailbox.script({ code: 451, text: 'Fernhill is busy' });
  await office.run();
  const [reminder] = await office.pending();
  await office.decide(reminder, 'approve', { note: 'Fernhill again', payload: { subject: 'Dear Fernhill' } });
  const { id } = await office.delivered(reminder);
  const { workflowId } = await served.db.runRevision.findFirstOrThrow({ where: { runId: reminder.run.id } });

  const words = new Set();
  const summaries = [...Object.values(WORKFLOW_SUMMARIES), 'Wait for a decision, or the next deadline'];
  for (const each of [workflowId, `approval/${reminder.id}`, `delivery/${id}`, (await office.sweep()).workflowId]) {
    await served.temporal.workflow.result(each);
    const { history, values } = await readHistory(served, each);
    expect(JSON.stringify(history)).not.toMatch(/Fernhill|example/i);
    for (const { activityTaskScheduledEventAttributes: scheduled } of history.events)
      if (scheduled) summaries.push(activitySummary(scheduled.activityType.name, [1]));
    JSON.stringify(values, (_, value) => {
      if (typeof value === 'string' && !summaries.includes(value))
        words.add(value.replace(/[\da-f]{8}-[\da-f-]{27}|^([\da-f]{16}){1,2}$/, 'ID').replace(/^\d{4}-.*Z$/, 'TIME'));
      return value;
    });
  }
  expect(words).toEqual(
    new Set(['ID', 'TIME', 'sweep/cadre-ID', 'completed', 'approved', 'sent', 'Not sent yet.', '']),
  );
});
