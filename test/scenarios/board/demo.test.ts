import { expect, onTestFinished, test } from 'vitest';
import { startDeployment } from '../../support/analyze.js';
import { caller } from '../../support/api.js';
import { until } from '../../support/until.js';

test("with a token and no model, the demo's board hands a finished story to QA, whose task waits", async () => {
  const deployment = await startDeployment({ CADRE_ORG: 'demo' });
  onTestFinished(deployment.close);
  const call = caller(deployment.url, { Authorization: `Bearer ${(await deployment.cadre(['token'])).stdout.trim()}` });
  const teams = (await call('GET /api/v1/teams')).body.items;
  const [product, qa] = ['product-owner', 'qa'].map((role) =>
    teams.find(({ seats }) => seats.some((seat) => seat.role === role && seat.state === 'ai')),
  );
  const tasksOf = async ({ id }) => (await call('GET /api/v1/tasks', { query: { teamId: id } })).body.items;
  const board = await tasksOf(product);
  expect(new Set(board.map(({ status }) => status)).size).toBe(5);
  expect(board.flatMap(({ work }) => work?.state ?? [])).toEqual(['waiting_for_model']);
  expect(await tasksOf(qa)).toMatchObject([{ provenance: { kind: 'handoff' } }]);

  const { id, version } = (
    await call('POST /api/v1/tasks', { body: { teamId: product.id, title: 'Export', type: 'story' } })
  ).body;
  const finish = async () => (await call(`PATCH /api/v1/tasks/${id}`, { body: { status: 'done', version } })).status;
  expect([await finish(), await finish()]).toEqual([200, 409]);
  const received = await until(async () =>
    (await tasksOf(qa)).find(({ provenance }) => provenance.sourceTaskId === id),
  );
  expect(received).toMatchObject({ type: 'test', status: 'assigned', work: { state: 'waiting_for_model' } });
});
