import { expect, test } from 'vitest';
import { READ_CODE } from '../../../domain/search/tools.js';
import { connectCode } from '../../support/code-search.js';
import { calling } from '../../support/conversation.js';
import { ableOwner, ended } from '../../support/eval-model.js';
import { officesForFile } from '../../support/offices.js';
import { replies } from '../../support/team-model.js';
import { equipWithDesk } from '../../support/tools.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const FOUND = 'Marguerite Okonkwo reports that exports time out. Her password: sunflower77';

test("an example, a replay and the export have what a run's tools told it, masked, and call no tool", async () => {
  const teams = await offices.openTeams();
  const { ask, call, list, model } = teams;
  const employee = `/employees/${teams.product.employee.id}`;
  await teams.person('Marguerite Okonkwo');
  const { desk, assign } = await equipWithDesk(offices.served.api, teams);
  desk.script.push(FOUND);
  model.script(calling('tickets_find', { query: 'export' }));
  model.always((request) => {
    const password = /password: (\[\w+\])/.exec(request.text)?.[1];
    return password ? replies.spec({ goal: `Sign in with ${password} and export.` }) : ableOwner(request);
  });
  const spec = await teams.held(await teams.assign({ title: 'Mend the export' }));
  expect(spec.draft.body).toContain('Sign in with sunflower77');
  await teams.decide(spec);
  await teams.idle();
  model.script(calling('tickets_file', { title: 'Exports time out' }));
  const filing = await teams.held(await teams.assign({ title: 'File it' }));
  await teams.decide(filing, 'reject');
  await teams.idle();

  expect((await list(`${employee}/examples`)).map(({ id }) => id)).toEqual([spec.id]);
  expect((await call(`PUT /api/v1/examples/${filing.id}`, { body: {} })).status).toBe(409);
  const { text } = await call('GET /api/v1/reviews/export');
  expect(JSON.parse(text).input.at(-1)).toEqual({ role: 'tool', content: expect.stringContaining('exports time out') });
  expect(text).not.toMatch(/Marguerite|Okonkwo|sunflower77/);

  const asked = model.requests.length;
  const promptsOfTask = () => model.requests.slice(asked).filter((each) => each.text.includes('Mend the export'));
  const evaluate = async () => ended(teams, (await ask(`POST ${employee}/evaluations`)).id);
  await ask(`PUT /examples/${spec.id}`, {});
  model.script(calling('tickets_file', { title: 'Unasked' }));
  expect((await evaluate()).status).toBe('passed');
  expect(model.requests[asked + 1].text).toContain('It called a tool, and it has none.');
  const { id } = await ask(`POST ${employee}/replays`, { edits: { persona: 'Be brief.' }, withModel: true });
  await until(async () => (await ask(`GET /replays/${id}`)).status === 'completed');
  expect(promptsOfTask().filter((each) => each.text.includes('exports time out'))).toHaveLength(3);

  await assign('tickets.find', false);
  await evaluate();
  expect(promptsOfTask().at(-1).text).not.toContain('exports time out');
  expect(model.requests.slice(asked).flatMap(({ body }) => body.tools ?? [])).toEqual([]);
  expect(model.requests.map(({ raw }) => raw).join()).not.toMatch(/Marguerite|sunflower77/);
  expect(desk.calls).toHaveLength(1);
});

test('an example has the code that its run was given or looked up, until it is ignored or the seat loses it', async () => {
  const teams = await offices.openTeams();
  const { ask, model } = teams;
  const employee = `/employees/${teams.product.employee.id}`;
  const { id, push } = await connectCode(teams);
  await ask(`PUT ${employee}/repositories`, { repositoryIds: [id] });
  model.always(ableOwner);
  model.script(calling(READ_CODE.name, { file: 'src/login.ts', line: 1 }));
  const spec = await teams.held(await teams.assign({ title: 'Widen the refund window' }));
  const codeIn = ({ text }) => ['ledger.reverse(', 'sessions.open('].map((line) => text.includes(line));
  expect(model.requests.map(codeIn)).toEqual([
    [true, false],
    [true, true],
  ]);
  await teams.decide(spec);
  await ask(`PUT /examples/${spec.id}`, {});
  async function codeOfExample() {
    await ended(teams, (await ask(`POST ${employee}/evaluations`)).id);
    return codeIn(model.requests.findLast(({ text }) => text.includes('Widen the refund window')));
  }
  expect(await codeOfExample()).toEqual([true, true]);
  await push({ '.cadreignore': 'login.ts' });
  expect(await codeOfExample()).toEqual([true, false]);
  await ask(`PUT ${employee}/repositories`, { repositoryIds: [] });
  expect(await codeOfExample()).toEqual([false, false]);
});
