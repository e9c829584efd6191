import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tsToMs } from '@temporalio/common/lib/time';
import { expect, onTestFinished, test } from 'vitest';
import { scheduleIdOf } from '../../api/orchestration/schedules.js';
import { logFile } from '../../cli/servers/home.js';
import { WEEKDAYS } from '../../domain/calendar.js';
import { listenOnLoopback } from '../support/held-replies.js';
import { day, openOffice } from '../support/office.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();

/** A way to a server that the tests share, which one test can cut. */
async function cableTo(port: string) {
  const sockets = new Set<Socket>();
  const server = createServer((near) => {
    const far = connect(Number(port), '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  const own = await listenOnLoopback(server);
  function cut() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(cut);
  return { host: `127.0.0.1:${own}`, cut, mend: () => once(server.listen(own, '127.0.0.1'), 'listening') };
}

async function cableToDatabase() {
  const database = new URL(served.databaseUrl);
  const cable = await cableTo(database.port);
  return { cable, env: { DATABASE_URL: Object.assign(database, { host: cable.host }).href } };
}

async function start(command: string, env = {}) {
  const started = served.deployment.spawn([command], { env });
  onTestFinished(async () => void (await started.stop()));
  const [, url] = await started.waitFor(command === 'api' ? /Portal +(\S+)/ : /is running/);
  return url;
}

async function open(url: string) {
  const office = await openOffice(served, { url, contacts: [] });
  onTestFinished(async () => void (await office.close()));
  const request = () => office.ask('POST /employees/{employee}/runs', { date: day() });
  const revisionOf = ({ id }) => served.db.runRevision.findFirstOrThrow({ where: { runId: id } });
  const completes = (run) => until(async () => (await revisionOf(run)).status === 'completed');
  return { ...office, request, revisionOf, completes };
}

test('while PostgreSQL is down the API says so, and an activity waits for it on one attempt', async () => {
  const { cable, env } = await cableToDatabase();
  const [url] = await Promise.all([start('api', env), start('worker', env)]);
  const office = await open(url);

  const run = await served.db.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE "RunStep" IN EXCLUSIVE MODE`;
    const requested = await office.request();
    cable.cut();
    return requested;
  });
  expect(await office.call('GET /api/v1/runs')).toMatchObject({
    status: 503,
    body: { detail: expect.stringContaining('cannot reach its database') },
  });
  const workflow = served.temporal.workflow.getHandle((await office.revisionOf(run)).workflowId);
  const waiting = await until(async () =>
    (await workflow.describe()).raw.pendingActivities.find(
      ({ attempt, lastHeartbeatTime, lastStartedTime }) =>
        attempt > 1 || (lastHeartbeatTime && tsToMs(lastHeartbeatTime) - tsToMs(lastStartedTime) > 2000),
    ),
  );
  expect(waiting.attempt).toBe(1);

  await cable.mend();
  await office.completes(run);
});

test('a worker that loses PostgreSQL before it has finished starting goes on when it is back', async () => {
  const { cable, env } = await cableToDatabase();
  const worker = await served.db.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE "Organization"`;
    const starting = served.deployment.spawn(['worker'], { env });
    onTestFinished(async () => void (await starting.stop()));
    await until(
      async () =>
        (
          await served.db.$queryRaw`SELECT 1 FROM pg_locks
      WHERE NOT granted AND relation = '"Organization"'::regclass
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
        ).length,
    );
    cable.cut();
    return starting;
  });
  await until(() => readFileSync(logFile(served.deployment.home, 'cadre'), 'utf8').includes('during the start'));
  await cable.mend();
  await worker.waitFor(/is running/);
});

test('what the API takes while Temporal is down is acknowledged, and Temporal is told when it is back', async () => {
  const cable = await cableTo(served.temporalAddress.split(':')[1]);
  const [url] = await Promise.all([start('api', { TEMPORAL_ADDRESS: cable.host }), start('worker')]);
  const office = await open(url);
  const schedule = served.temporal.schedule.getHandle(scheduleIdOf(office.employeeId));
  const isMoved = async () => (await schedule.describe()).state.note.startsWith('23:15');

  cable.cut();
  await office.configure({}, { schedule: { time: '23:15', days: WEEKDAYS } });
  const run = await office.request();
  expect([run.status, await isMoved()]).toEqual(['queued', false]);

  await cable.mend();
  await Promise.all([until(isMoved), office.completes(run)]);
});

test("the wait after a failure may pass the ceiling that a dead worker's work is held to", async () => {
  await start('worker');
  const office = await open(served.api.url);
  await served.db.$executeRaw`ALTER TABLE "Snapshot" ADD CONSTRAINT broken CHECK (false) NOT VALID`;
  const workflow = served.temporal.workflow.getHandle((await office.revisionOf(await office.request())).workflowId);
  const { nextAttemptScheduleTime, lastAttemptCompleteTime } = await until(async () =>
    (await workflow.describe()).raw.pendingActivities.find(({ attempt }) => attempt === 4),
  );
  expect((tsToMs(nextAttemptScheduleTime) - tsToMs(lastAttemptCompleteTime)) / 1000).toBeCloseTo(8, 0);
});
