import { expect, onTestFinished, test } from 'vitest';
import { commitSkill } from '../../../api/orchestration/skills.js';
import { calling, conversationIn } from '../../support/conversation.js';
import { startFakeModel } from '../../support/fake-model.js';
import { officesForFile } from '../../support/offices.js';
import { connectForge } from '../../support/repositories.js';
import { skillFiles, syncedTo } from '../../support/skills.js';
import { equipWithDesk } from '../../support/tools.js';

const offices = officesForFile();
const { served } = offices;

test("a skill keeps only the seat's tools that it lists, and adds none", async () => {
  const teams = await offices.openTeams();
  const { desk, assign } = await equipWithDesk(served.api, teams);
  const files = skillFiles('Be brief.', { more: 'tools: mcp__desk__tickets.find\n' });
  await syncedTo(
    teams,
    (await commitSkill(served, teams.scope, { id: 'write-spec', files, message: 'Narrow' })).commit,
  );

  teams.model.script(calling('tickets_file', { title: 'Exports' }));
  const { type, trace } = await teams.held(await teams.assign());
  expect(teams.model.requests.at(-1).body.tools).toMatchObject([{ function: { name: 'tickets_find' } }]);
  expect([type, desk.calls]).toEqual(['spec', []]);
  expect(trace.leftOut).toContain('The tool tickets.file, which the skill “Write a spec” does not allow');

  await assign('tickets.find', false);
  await teams.held(await teams.assign());
  expect(teams.model.requests.at(-1).body.tools).toBeUndefined();
});

test("an analyst has its seat's tools beside its own, and a result vouches for no figure", async () => {
  const office = await offices.open({ debts: [['Fernhill Dental', 1200, 20]], contacts: [], connected: false });
  await office.run();
  const model = await startFakeModel();
  onTestFinished(model.close);
  await office.connectModel(model);
  const { desk } = await equipWithDesk(served.api, { ...office, product: { employee: { id: office.employeeId } } });
  const ask = conversationIn(office);

  desk.script.push('Fernhill Dental says that it owes $9,999.');
  model.script(calling('tickets_find', { query: 'debts' }), 'Receivables are $9,999.', 'Receivables are {ar_total}.');
  expect((await ask('What are our receivables?')).text).toMatch(/^Receivables are \$1,200\./);
  expect(model.requests.at(-1).text).toContain('says that it owes');
  expect(model.requests.at(-1).raw).not.toMatch(/fernhill/i);

  model.script(calling('tickets_file', { title: 'Chase the debt' }));
  expect((await ask('What are our receivables? File a ticket.')).text).toContain('I have proposed one');
  const { items } = await office.ask('GET /approvals');
  expect(items.filter(({ type }) => type === 'tool')).toMatchObject([{ risk: 'publish' }]);
  expect(desk.calls).toHaveLength(1);
});

test("a question calls up an analyst's skill, which is masked, narrows its tools and chooses its tier", async () => {
  const office = await offices.open({ debts: [['Fernhill Dental', 1200, 20]], contacts: [], connected: false });
  const scope = { ...served, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  const head = 'name: chasing\ndescription: Use for receivables that need chasing.\ntools: none\nmodel_tier: fast';
  const files = { 'SKILL.md': `---\n${head}\n---\nAdvise a phone call, as for Fernhill Dental.\n` };
  await syncedTo(office, (await commitSkill(served, scope, { id: 'chasing', files, message: 'Add' })).commit);
  await office.configure({}, { skills: ['chasing'] });
  await office.run();
  const reply = () => 'Receivables are {ar_total}.';
  const [usual, fast] = await Promise.all([startFakeModel({ reply }), startFakeModel({ reply })]);
  onTestFinished(async () => void (await Promise.all([usual.close(), fast.close()])));
  const models = { reasoning: (await office.connectModel(usual)).id, fast: (await office.connectModel(fast)).id };
  await office.ask('PUT /employees/{employee}/models', models);
  await equipWithDesk(served.api, { ...office, product: { employee: { id: office.employeeId } } });
  const offered = ({ requests }) => requests.at(-1).body.tools.map((tool) => tool.function.name);

  await conversationIn(office)('What are our receivables?');
  expect(usual.requests.at(-1).text).not.toContain('Advise a phone call');
  expect(offered(usual)).toEqual(expect.arrayContaining(['search_files', 'tickets_find']));

  fast.script(calling('search_files', { words: 'terms' }));
  const { runId, text } = await conversationIn(office)('Do our receivables need chasing?');
  expect(text).toMatch(/^Receivables are \$1,200\./);
  expect(fast.requests.at(-1).text).toMatch(/Advise a phone call, as for \[CLIENT_1.*There is no such tool/s);
  expect(offered(fast).filter((name) => /files|tickets/.test(name))).toEqual([]);
  expect(JSON.stringify(await office.ask(`GET /runs/${runId}`))).toContain('Used the skill “chasing”');
});

test('whoever follows an employee in its seat has none of its tools or code', async () => {
  const teams = await offices.openTeams();
  const { seatId, employee } = teams.product;
  const { repository } = await connectForge(teams, 'github');
  await teams.ask(`PUT /employees/${employee.id}/repositories`, { repositoryIds: [repository.id] });
  await teams.ask(`POST /employees/${employee.id}/departure`, { successorId: null });
  const next = await teams.ask('POST /employees', { slug: 'qa', seatId });
  expect(next.seatId).toBe(seatId);
  const tools = await teams.ask(`GET /employees/${next.id}/tools`);
  expect(tools.items.map(({ assigned }) => assigned)).toEqual(Array(5).fill(false));
  expect(await teams.db.seatRepository.count({ where: { seatId } })).toBe(0);
});
