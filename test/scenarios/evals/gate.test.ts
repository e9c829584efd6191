import { expect, test } from 'vitest';
import { commitSkill } from '../../../api/orchestration/skills.js';
import { ableOwner, ended, sendProven } from '../../support/eval-model.js';
import { startFakeModel } from '../../support/fake-model.js';
import { writer } from '../../support/fake-writer.js';
import { officesForFile } from '../../support/offices.js';
import { RETIRED } from '../../support/skills.js';
import { replies, teamReply } from '../../support/team-model.js';
import { until } from '../../support/until.js';

const offices = officesForFile();

test('a grant needs a baseline, in which a case that needs a model is skipped and not passed', async () => {
  const { product, call, ask, list } = await offices.openTeams({ connected: false });
  const employee = `/employees/${product.employee.id}`;
  const grant = () => call(`PUT /api/v1${employee}/grants/spec`, { body: { tier: 'auto' } });
  expect(await grant()).toMatchObject({
    status: 409,
    body: { detail: expect.stringMatching(/no baseline.*Quality tab/) },
  });

  const { status, results, spend } = await ask(`POST ${employee}/evaluations`);
  expect([status, spend.calls]).toEqual(['passed', 0]);
  expect(new Set(results.map((each) => `${each.part} ${each.status}`))).toEqual(
    new Set(['rules passed', 'model skipped']),
  );
  expect(await grant()).toMatchObject({ status: 200, body: { hasBaseline: true } });
  expect(await list('/audit', { action: 'eval.baseline_set' })).toHaveLength(1);
});

test('switching off a skill that a case needs is refused, until the case is retired with a reason', async () => {
  const { product, call, ask, list, model } = await offices.openTeams({ baseline: true });
  const employee = `/employees/${product.employee.id}`;
  const save = (basedOn: number, edits: object) =>
    call(`POST /api/v1${employee}/versions`, { body: { basedOn, ...edits } });
  const skills = ['write-spec', 'slice-stories'];

  expect(await save(1, { persona: 'Be brief.' })).toMatchObject({ status: 200, body: { version: 2 } });
  const refused = await save(2, { skills });
  expect(refused).toMatchObject({ status: 409, body: { evaluating: false } });
  expect(refused.body.detail).toContain('duplicate-on-the-board: The skill groom-backlog was not used.');

  await ask(`POST ${employee}/evals/retirements`, {
    basedOn: 2,
    caseId: 'duplicate-on-the-board',
    reason: 'People groom it.',
  });
  expect((await list(`${employee}/versions`))[0].diff[0].patch).toContain(
    '+  duplicate-on-the-board: People groom it.',
  );
  expect(await save(3, { skills })).toMatchObject({ status: 200, body: { version: 4 } });
  expect(model.requests).toEqual([]);
});

test('a persona or a model that fails a case of the baseline is not saved, and one that passes is', async () => {
  const teams = await offices.openTeams();
  const { product, call, ask, list, model } = teams;
  const employee = `/employees/${product.employee.id}`;
  model.always((request) => (request.text.includes('Only ever ask') ? replies.question('Why?') : ableOwner(request)));
  const baseline = await ended(teams, (await ask(`POST ${employee}/evaluations`)).id);
  expect(baseline).toMatchObject({
    status: 'passed',
    counts: { failed: 0, skipped: 0 },
    spend: { calls: model.requests.length },
  });

  const both = ['request-to-spec', 'duplicate-on-the-board'];
  expect(await sendProven(teams, 'POST /versions', { basedOn: 1, persona: 'Only ever ask.' })).toEqual([409, both]);
  expect((await ask(`GET ${employee}`)).version).toBe(1);
  expect(await sendProven(teams, 'POST /versions', { basedOn: 1, persona: 'Be brief.' })).toEqual([200, []]);

  const weak = await startFakeModel({ reply: teamReply });
  const { id } = await ask('POST /models', { name: 'Weak', ...weak.setup, signature: { retention: 'self_hosted' } });
  expect(await sendProven(teams, 'PUT /models', { reasoning: id })).toEqual([409, expect.arrayContaining(both)]);
  expect(weak.requests.length).toBeGreaterThan(0);
  expect((await list('/model-assignments'))[0].assignment).toEqual({});
  await weak.close();
  const [scripted] = await list('/models');
  const swapped = await call(`PATCH /api/v1/models/${scripted.id}`, { body: { model: 'another' } });
  expect(swapped).toMatchObject({ status: 409, body: { detail: expect.stringContaining('as a new connection') } });

  expect([await list('/actions'), await list(`${employee}/history`), await list('/runs')]).toEqual([[], [], []]);
  expect((await ask('GET /quality')).total.runs).toBe(0);
});

test('a skill is refused if it fails the pack of an employee that has it, or a test that it deletes; a rollback is not', async () => {
  const { scope, db } = await offices.openTeams({ baseline: true, connected: false });
  async function publish(inputs: string, body: string, wanted?: string, retired = RETIRED) {
    const test = { id: 'tone', task: { type: 'spec', title: 'Export' }, expect: { prompt: { has: [wanted] } } };
    const files = {
      'SKILL.md': `---\nname: Spec\nversion: 1\ndescription: Writes a spec.\ninputs: [${inputs}]\nactions: [spec]\n---\n${body}`,
      'evals.yaml': JSON.stringify({ cases: wanted ? [test] : [], retired }),
    };
    const where = { organizationId: scope.organizationId };
    const number = (await db.skillVersion.count({ where })) + 1;
    await commitSkill(offices.served, scope, { id: 'write-spec', files, message: 'Change it' });
    const settled = { ...where, number, status: { not: 'testing' } } as const;
    const { status, problems } = await until(() => db.skillVersion.findFirst({ where: settled }));
    return [status, problems.join('\n')];
  }
  expect(await publish('story', 'Be brief.')).toEqual([
    'refused',
    expect.stringContaining('product-owner/request-to-spec'),
  ]);
  expect(await publish('spec', 'Be kind.', undefined, {})).toEqual([
    'refused',
    expect.stringContaining('solution-in-disguise'),
  ]);
  expect(await publish('spec', 'Be kind.')).toEqual(['live', '']);
  expect(await publish('spec', 'Be brief.', 'Be brief')).toEqual(['live', '']);
  expect(await publish('spec', 'Ramble.')).toEqual(['refused', expect.stringContaining('edits or deletes that case')]);
  expect(await publish('spec', 'Be kind.')).toEqual(['live', '']);
});

test('under the kill switch no case reaches a model, and the evaluation fails', async () => {
  const teams = await offices.openTeams();
  await teams.ask('PUT /kill-switch', { halted: true });
  const evaluation = await ended(
    teams,
    (await teams.ask(`POST /employees/${teams.product.employee.id}/evaluations`)).id,
  );
  expect(evaluation.status).toBe('failed');
  expect(evaluation.problems.join('\n')).toMatch(/No model answered.*kill switch/i);
  expect(teams.model.requests).toEqual([]);
});

test("a new threshold is saved, and its cases are then brought up to date; a case's names reach no model", async () => {
  const office = await offices.open();
  const { ask } = office;
  const thresholds = { ler: { green: { min: 3 }, amber: { min: 2 } } };
  const { version } = await ask('POST /employees/{employee}/versions', {
    basedOn: 2,
    thresholds,
    persona: 'Be brief.',
  });
  const stale = await ask('POST /employees/{employee}/evaluations');
  expect(stale.problems).toEqual(['sound-books: ler is amber, and not green.']);

  const update = await ask('POST /employees/{employee}/evals/updates', { basedOn: version });
  expect(update).toEqual({ version: version + 1, updated: ['sound-books'] });
  const model = await startFakeModel({ reply: writer() });
  await office.connectModel(model);
  const evaluation = await ended(office, (await ask('POST /employees/{employee}/evaluations')).id);
  expect(evaluation.results.filter(({ status }) => status === 'failed')).toMatchObject([
    { id: 'burning-cash', part: 'model', reasons: [expect.stringContaining('The prose does not say “forecast”')] },
  ]);
  expect(model.requests).toHaveLength(2);
  expect(model.requests.map(({ raw }) => raw).join()).not.toMatch(/Birchwick|Cedarholt|Aldermoor/);
  await model.close();
});
