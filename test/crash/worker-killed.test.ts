import pg from 'pg';
import { afterAll, expect, test } from 'vitest';
import { ANALYSIS_STEPS } from '../../domain/results.js';
import expected from '../fixtures/agency-expected.json' with { type: 'json' };
import { AGENCY } from '../support/agency.js';
import { analyzeJson, expectKpis, startDeployment } from '../support/analyze.js';
import { until } from '../support/until.js';

const deployment = await startDeployment();
afterAll(deployment.close);

test('a worker killed mid-run is replaced without repeating a finished step', async () => {
  const { db, temporal } = await deployment.open();
  const mine = { revision: { run: { employee: { organization: { slug: 'default' } } } } };

  // The first step that writes flags waits behind this lock.
  const gate = new pg.Client(deployment.env.DATABASE_URL);
  await gate.connect();
  await gate.query('BEGIN; LOCK TABLE "Flag" IN EXCLUSIVE MODE');
  const analysis = analyzeJson(deployment, AGENCY);
  await until(() => db.runStep.count({ where: { ...mine, name: 'checkEscalations' } }));
  const finished = await db.runStep.findMany({ where: { ...mine, status: 'completed' } });
  await deployment.server.stop('SIGKILL');
  await gate.end();

  const result = await analysis;
  expect(result.status).toBe('completed');
  expectKpis(result.kpis, expected.kpis);
  const steps = await db.runStep.findMany({ where: mine, include: { revision: true }, orderBy: { startedAt: 'asc' } });
  expect(steps.map(({ name, attempts }) => [name, attempts])).toEqual(
    ANALYSIS_STEPS.map((name) => [name, name === 'checkEscalations' ? 2 : 1]),
  );
  expect(finished).toHaveLength(4);
  expect(steps).toEqual(expect.arrayContaining(finished.map((step) => expect.objectContaining(step))));

  const { events } = await temporal.workflow.getHandle(steps[0].revision.workflowId).fetchHistory();
  expect(events.flatMap((event) => event.activityTaskStartedEventAttributes?.attempt ?? [])).toEqual([
    1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1,
  ]);
});
