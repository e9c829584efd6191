import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { getJson } from '../../../store/blobs.js';
import { getEmployee } from '../../../store/employees.js';
import { openEvaluation } from '../../../store/evals/evaluations.js';
import { planBaseline } from '../../../store/evals/open.js';
import { ableOwner, ended, failures, proveOwner, sendProven } from '../../support/eval-model.js';
import { startFakeModel } from '../../support/fake-model.js';
import { officesForFile } from '../../support/offices.js';
import { teamReply } from '../../support/team-model.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served } = offices;
const signature = { retention: 'self_hosted' };
const sweep = () =>
  served.temporal.workflow.execute('sweep', { taskQueue: served.taskQueue, workflowId: randomUUID() });

async function proven() {
  const teams = await offices.openTeams();
  await proveOwner(teams);
  async function connect(reply) {
    const model = await startFakeModel({ reply });
    onTestFinished(model.close);
    const { id } = await teams.ask('POST /models', { name: randomUUID(), ...model.setup, signature });
    return { ...model, id };
  }
  async function move(id: string, { setup }) {
    await teams.ask(`PATCH /models/${id}`, { url: setup.url, key: setup.key });
    await teams.ask(`PUT /models/${id}/signature`, signature);
  }
  const [{ id: firstId }] = await teams.list('/models');
  return { ...teams, connect, move, firstId, employee: `/employees/${teams.product.employee.id}` };
}

test('a new model and a new fallback each answer for themselves, and neither for the other', async () => {
  const teams = await proven();
  const [able, weak] = [await teams.connect(ableOwner), await teams.connect(teamReply)];
  const [status, failed] = await sendProven(teams, 'PUT /models', { reasoning: able.id, fallback: weak.id });
  expect([status, failed]).toEqual([409, expect.arrayContaining(['fallback/request-to-spec'])]);
  expect(failed.filter((id) => !id.startsWith('fallback/'))).toEqual([]);

  const [down, asked] = [await teams.connect(() => ({ status: 401 })), able.requests.length];
  const body = { reasoning: down.id, fallback: able.id };
  const { evaluationId } = (await teams.call(`PUT /api/v1${teams.employee}/models`, { body })).body;
  expect((await ended(teams, evaluationId)).problems.join()).toContain('request-to-spec: No model answered');
  expect(able.requests).toHaveLength(asked);

  const first = teams.model.requests.length;
  expect(await sendProven(teams, 'PUT /models', { fallback: able.id })).toEqual([204, []]);
  await teams.ask(`PUT ${teams.employee}/models`, { reasoning: teams.firstId });
  expect(teams.model.requests).toHaveLength(first);
});

test.each(['reasoning', 'fallback'])(
  'a verdict on a %s model does not pass to what its connection later leads to',
  async (slot) => {
    const teams = await proven();
    const [able, weak] = [await teams.connect(ableOwner), await teams.connect(teamReply)];
    const body = { [slot]: able.id };
    const { evaluationId } = (await teams.call(`PUT /api/v1${teams.employee}/models`, { body })).body;
    expect((await ended(teams, evaluationId)).status).toBe('passed');
    await teams.move(able.id, weak);
    expect((await sendProven(teams, 'PUT /models', body))[0]).toBe(409);
  },
);

test("a connection that moves is put to the baseline's cases once, and a model that fails them is reported", async () => {
  const teams = await proven();
  const { ask, list, employee, firstId } = teams;
  const pack = () => ask(`GET ${employee}/evals`);
  const alerts = async () => (await list('/inbox', { kind: 'alert' })).map(({ alert }) => alert.kind);
  const [able, weak] = [await teams.connect(ableOwner), await teams.connect(teamReply)];
  expect(await sendProven(teams, 'PUT /models', { reasoning: able.id })).toEqual([204, []]);
  await ask(`PATCH /models/${able.id}`, { name: 'Renamed', options: { inputPrice: 1, outputPrice: 2 } });
  await sweep();
  expect(await pack()).toMatchObject({ models: 'proven', recent: [{ purpose: 'change' }, { purpose: 'baseline' }] });

  await teams.move(able.id, weak);
  expect((await pack()).models).toBe('untested');
  await sweep();
  const recheck = await ended(teams, (await pack()).recent[0].id);
  expect([recheck.purpose, failures(recheck)]).toEqual(['recheck', expect.arrayContaining(['request-to-spec'])]);
  await sweep();
  expect(await pack()).toMatchObject({ models: 'failing', recent: { length: 3 } });
  expect([await alerts(), (await list('/audit', { action: 'eval.model_failed' })).length]).toEqual([
    ['model_regressed'],
    1,
  ]);

  expect(await sendProven(teams, 'PUT /models', { reasoning: firstId })).toEqual([204, []]);
  await sweep();
  expect([(await pack()).models, await alerts()]).toEqual(['proven', []]);
});

test('the sweep leaves a slow evaluation to end, and starts one whose start was lost', async () => {
  const teams = await offices.openTeams();
  const { scope, db, model } = teams;
  const employee = await getEmployee(scope, teams.product.employee.id);
  model.always((request, index) => ({ ...(ableOwner(request) as object), hold: index === 0 }));
  const slow = await teams.ask(`POST /employees/${employee.id}/evaluations`);
  await until(model.holding);
  const lost = await openEvaluation(scope, { purpose: 'skill' }, await planBaseline(scope, employee));
  const where = { organizationId: scope.organizationId };
  await db.evaluation.updateMany({ where, data: { createdAt: new Date(Date.now() - 13 * 3_600_000) } });
  await sweep();
  model.release();
  for (const id of [slow.id, lost.evaluationId]) expect((await ended(teams, id)).status).toBe('passed');

  const { planHash } = await db.evaluation.findFirstOrThrow({ where: { id: slow.id } });
  const stored = JSON.stringify(await getJson(scope, planHash));
  expect(stored.split(JSON.stringify(employee.config.charter))).toHaveLength(2);
});
