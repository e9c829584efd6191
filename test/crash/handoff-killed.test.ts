import { expect, onTestFinished, test } from 'vitest';
import { servedForFile } from '../support/served.js';
import { openTeams } from '../support/teams.js';
import { until } from '../support/until.js';

const served = servedForFile();

test('a worker killed as it makes a receiving task, or the stories of a spec, leaves each made once', async () => {
  const { db, deployment } = served;
  const handing = await openTeams(served, { link: { intake: 'triage' } });
  const approving = await openTeams(served);
  onTestFinished(async () => void (await Promise.all([handing.close(), approving.close()])));
  const first = deployment.spawn(['worker']);
  const story = await handing.create({ type: 'story', status: 'done' });
  const handoff = await until(async () => (await handing.list('/handoffs', { waiting: 'true' }))[0]);
  const spec = await approving.held(await approving.assign());
  await first.stop();
  await handing.ask(`POST /handoffs/${handoff.id}/decision`, { decision: 'accept' });
  await approving.decide(spec);

  // A change writes its audit entry last, so behind this lock each has made its tasks and has not committed them.
  await db.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT 1 FROM "AuditHead" FOR UPDATE`;
    const doomed = deployment.spawn(['worker']);
    await until(async () => {
      const writers = await db.$queryRaw`SELECT DISTINCT pid FROM pg_locks JOIN pg_stat_activity USING (pid)
        WHERE datname = current_database() AND wait_event_type = 'Lock'
          AND relation = '"Task"'::regclass AND mode = 'RowExclusiveLock'`;
      return writers.length === 2;
    });
    await doomed.stop('SIGKILL');
  });
  expect(await db.task.count()).toBe(2);

  deployment.spawn(['worker']);
  await Promise.all([handing.idle(), approving.idle()]);
  const received = await handing.list('/tasks', { teamId: handing.qa.id });
  expect(received).toMatchObject([{ provenance: { sourceTaskId: story.id }, work: { state: 'waiting_for_approval' } }]);
  expect(await approving.list('/tasks', { type: 'story' })).toHaveLength(3);
  expect(await approving.comments(spec.task)).toHaveLength(1);
  for (const { organization } of [handing, approving])
    expect((await deployment.cadre(['audit', 'verify'], { env: { CADRE_ORG: organization.slug } })).code).toBe(0);
});
