import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createActivities } from '../../activities/index.js';
import { scheduleIdOf } from '../../api/orchestration/schedules.js';
import { startWorker } from '../../cli/servers/worker.js';
import { localDate } from '../../domain/calendar.js';
import { AGENCY, copyWith, employeeFolder } from '../support/agency.js';
import { analyzeJson } from '../support/analyze.js';
import { createDeployment, scratchFolder } from '../support/deployment.js';
import { until } from '../support/until.js';

const deployment = await createDeployment({ TZ: 'America/New_York' });
const servers = await deployment.open();
const { db, temporal } = servers;
const worker = await startWorker(servers, createActivities(servers));
afterAll(async () => {
  await worker.stop();
  await deployment.close();
});

const folder = copyWith(AGENCY, scratchFolder(), { 'time.csv': null });

function everyDayAt(time: string) {
  const profile = `name: Early bird\nschedule: { time: "${time}", days: [saturday, sunday, monday] }\nsources: [{ connection: exports }]\n`;
  return copyWith(employeeFolder(), join(scratchFolder(), 'early-bird'), { 'employee.yaml': profile });
}

async function scheduleOf(slug: string) {
  const { id } = await db.employee.findFirstOrThrow({ where: { slug } });
  const runs = () =>
    db.run.findMany({
      where: { employeeId: id, trigger: 'schedule' },
      include: { revisions: true },
      orderBy: { date: 'asc' },
    });
  return { handle: temporal.schedule.getHandle(scheduleIdOf(id)), runs };
}

test("a Schedule fires a run of the analyzed folder on working days, in the organization's time zone", async () => {
  await analyzeJson(deployment, folder, { date: '2020-01-06' });
  const { handle, runs } = await scheduleOf('ops-analyst');
  const clock = (timeZone) =>
    new Intl.DateTimeFormat('en-GB', { timeZone, weekday: 'short', hour: '2-digit', minute: '2-digit' });
  const upcoming = async (timeZone) =>
    new Set((await handle.describe()).info.nextActionTimes.map(clock(timeZone).format));
  const workingDays = new Set(['Mon', 'Tue', 'Wed', 'Thu', 'Fri'].map((day) => `${day} 07:00`));
  expect(await upcoming('America/New_York')).toEqual(workingDays);

  await handle.trigger();
  const run = await until(async () => (await runs()).find(({ revisions }) => revisions[0].finishedAt));
  expect(run).toMatchObject({
    date: localDate(run.createdAt, 'America/New_York'),
    revisions: [{ status: 'completed' }],
  });

  await deployment.cadre(['settings', 'timeZone', 'America/Toronto']);
  await until(async () => (await handle.describe()).spec.timezone === 'America/Toronto');
  await deployment.cadre(['settings', 'timeZone', 'America/New_York']);
});

test('01:30 in New York gives one run for each local date across both clock changes', async () => {
  await analyzeJson(deployment, folder, { employee: everyDayAt('01:30') });
  const { handle, runs } = await scheduleOf('early-bird');
  const weekend = (saturday) => ({
    start: new Date(saturday),
    end: new Date(Date.parse(saturday) + 3 * 86_400_000),
    overlap: 'ALLOW_ALL',
  });
  await handle.backfill([weekend('2025-03-08'), weekend('2025-11-01')]);

  // Seven firings: 01:30 comes twice on November 2.
  const { recentActions } = await until(async () => {
    const { info } = await handle.describe();
    return info.numActionsTaken >= 7 && info;
  });
  const outcomes = await Promise.all(
    recentActions.map(({ action }) => temporal.workflow.result(action.workflow.workflowId)),
  );
  expect(outcomes.filter((outcome) => outcome === 'already_run')).toHaveLength(1);
  const dates = ['2025-03-08', '2025-03-09', '2025-03-10', '2025-11-01', '2025-11-02', '2025-11-03'];
  expect((await runs()).map(({ date, revisions }) => [date, revisions.length])).toEqual(dates.map((date) => [date, 1]));
});

test('02:30 in New York is refused with the reason', async () => {
  const { code, stderr } = await analyzeJson(deployment, folder, { employee: everyDayAt('02:30') });
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/02:30 does not exist in America\/New_York on March \d+, \d+, when the clocks go forward/),
  ]);
});
