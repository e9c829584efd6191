import { expect, onTestFinished, test } from 'vitest';
import { agentWorkflowId } from '../../domain/work.js';
import { getEmployee } from '../../store/employees.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { agingReport } from '../support/aging.js';
import { calling, citing, conversationIn } from '../support/conversation.js';
import { startFakeModel } from '../support/fake-model.js';
import { FAULTS } from '../support/fake-quickbooks.js';
import { readHistory } from '../support/history.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';

const { served, open } = officesForFile();

const DEBTS = [
  ['Fernhill Dental', 1200, 20],
  ['Oakmere Foods', 5400, 5],
  ['Oakmere Logistics', 300, 5],
];

/** The model is connected after the analysis, so that it gets only questions. */
async function withModel(prepare = (_office) => {}) {
  const office = await open({ debts: DEBTS, contacts: [], connected: false });
  await prepare(office);
  const analysis = await office.run();
  const model = await startFakeModel({ reply: citing });
  onTestFinished(model.close);
  await office.connectModel(model);
  const stepsOf = async ({ runId }) => (await office.ask(`GET /runs/${runId}`)).steps.map(({ name }) => name);
  return { office, analysis, model, stepsOf, ask: conversationIn(office) };
}

test('a name reaches the model masked, in a question, a tool and a follow-up, and comes back restored', async () => {
  const { model, analysis, ask, stepsOf } = await withModel();
  model.always((request) => {
    if (request.body.messages.at(-1).role === 'tool') return citing(request);
    const [, subject] = /[qQ]uestion: What does (.*) owe/.exec(request.text);
    return calling('look_up', { kpi: 'client_balance', subject });
  });
  const first = await ask('What does fernhill owe us?');
  expect(first.text).toMatch(/^Open balance for Fernhill Dental is \$1,200\.\n\n\*Data as of /);
  expect(first.writer).toBe('model');
  expect(first.answer).toContain(`fact:client_balance/Fernhill%20Dental@${analysis.id}.1`);
  expect(await stepsOf(first)).toEqual([
    ...['assembleContext', 'callModel/1', 'callTool/1/0', 'callModel/2', 'checkAnswer/2', 'reply'],
  ]);

  expect((await ask('Say that again?')).text).toContain('Fernhill Dental is $1,200');
  expect(model.requests.at(-1).text).toMatch(/Your answer then: Open balance for \S+ is \$1,200/);
  expect(model.requests.map(({ raw }) => raw).join()).not.toMatch(/fernhill|oakmere/i);

  const calls = model.requests.length;
  expect((await ask('What does Oakmere owe?')).text).toMatch(/^Which one.*Oakmere Foods\n2\. Oakmere Logistics/s);
  expect(model.requests).toHaveLength(calls);
});

test('an invented figure is never posted: the model gets one more try, and then the facts answer', async () => {
  const { office, model, ask } = await withModel();
  model.script('Receivables are $9,999.', 'Receivables are {ar_total}.');
  expect(await ask('What are receivables?')).toMatchObject({
    writer: 'model',
    text: expect.stringMatching(/^Receivables are \$6,900\./),
  });
  expect(model.requests[1].text).toContain('The checker rejected your answer');

  // The second is a real figure, of something else.
  model.script('Receivables are $9,999.', 'Receivables are $5,400.');
  const { text, writer } = await ask('What are receivables?');
  expect(writer).toBe('template');
  expect(text).toMatch(/^Receivables: \$6,900.*I could not check the model's answer/s);
  const replies = await served.db.action.findMany({ where: { organizationId: office.organization.id, type: 'reply' } });
  expect(replies).toHaveLength(2);
  expect(JSON.stringify(replies)).not.toMatch(/9,999|5,400/);

  model.always({ status: 401 });
  expect((await ask('What are receivables?')).text).toMatch(/^Receivables: \$6,900.*The model did not answer/s);
});

test('each tool gives facts that an answer can cite, and a wrong call is explained to the model', async () => {
  const { office, model, ask } = await withModel(async (office) => {
    await office.owe([['Fernhill Dental', 900, 20]], day(-7));
    await office.run(day(-7));
    await office.owe(DEBTS);
  });
  const answer = async (tool: string, given: object, draft: string) => {
    model.script(calling(tool, given), draft);
    const { writer, text } = await conversationIn(office)('Tell me more.');
    expect(writer, model.requests.at(-1).text.slice(-500)).toBe('model');
    return text;
  };
  const kpi = 'client_balance';
  expect(await answer('rank', { kpi }, 'Total open balance is {total_client_balance}.')).toContain('is $6,900.');
  const pair = { kpi, operation: 'difference', subjects: ['Oakmere Foods', 'Fernhill'] };
  expect(await answer('calculate', pair, 'Gap in open balance is {gap_client_balance}.')).toMatch(
    /is \$4,200 \(\w.* and \w.*\)\./,
  );
  expect(
    await answer('history', { kpi: 'ar_total', days_ago: 7 }, 'Receivables rose from {ar_total.previous}.'),
  ).toMatch(/rose from \$900\..*Earlier values are those of/s);
  expect(await answer('rows', { kpi: 'ar_total' }, 'Receivables are {ar_total}.')).toMatch(
    /3 rows:\n\n- Invoice 2002, Oakmere Foods, due .*: \$5,400\.00/,
  );

  const mistakes = [
    [calling('send_email'), 'There is no such tool'],
    [calling('look_up', { kpi: 'profit' }), 'There is no such KPI'],
    [calling('look_up', { kpi, subject: 'Oakmere' }), 'Ask which one is meant'],
    [calling('history', { kpi, days_ago: -1 }), 'The arguments do not fit'],
    [calling('memory', { kpi: 'cash' }), 'Nothing was found'],
  ];
  model.script({ toolCalls: mistakes.flatMap(([{ toolCalls }]) => toolCalls) }, 'I do not have that figure.');
  expect((await ask('Tell me more.')).text).toMatch(/^I do not have that figure\./);
  const results = model.requests.at(-1).body.messages.filter(({ role }) => role === 'tool');
  expect(results.map(({ content }) => content)).toEqual(mistakes.map(([, told]) => expect.stringContaining(told)));
});

test('"right now" reads the books, and with them down the answer says so, with a model and without', async () => {
  const [office, books, model] = await Promise.all([openLiveOffice(served), quickBooksForTest(), startFakeModel()]);
  onTestFinished(model.close);
  await office.connect(books.connection());
  const { id } = await office.employee();
  const ask = (text: string) => conversationIn(office, id)(text);
  expect((await ask('What is cash?')).text).toMatch(/^I have not finished an analysis yet/);
  const analysis = await office.run();

  for (const side of books.books.balances) side.children[0].children[0].own['2026-12'] += 10_000;
  const fresh = await ask('What is cash right now?');
  expect(fresh.text).toMatch(/^Cash is \$404,612\..*from the source just now/s);
  expect(fresh.answer).toContain(`fact:cash@${fresh.runId}.1`);
  expect(JSON.stringify(await office.ask(`GET /runs/${fresh.runId}/kpis/cash`))).toContain('404611.54');
  expect((await office.ask(`GET /employees/${id}/today`)).latest.id).toBe(analysis.runId);

  books.on(/./, FAULTS.down);
  const down = /^Cash is \$404,512\..*QuickBooks could not be read just now.*from my latest analysis/s;
  expect((await ask('What is cash right now?')).text).toMatch(down);
  expect((await ask('What is cash?')).text).toContain('QuickBooks could not be read when it was last tried');

  await office.ask('POST /models', { name: 'Fake', ...model.setup, signature: { retention: 'self_hosted' } });
  model.script(calling('live', { kpi: 'cash' }), 'Cash is {cash}.');
  expect(await ask('What is cash right now?')).toMatchObject({ writer: 'model', text: expect.stringMatching(down) });
});

test('a question is private, is asked once under its key, and is refused past the limits', async () => {
  const office = await open({ contacts: [], connected: false });
  await office.run();
  const { conversationId, runId } = await conversationIn(office)('What are receivables?');
  const other = await served.api.as('owner', office.organization);
  const post = (body: object, as = office.owner) =>
    as(`POST /api/v1/employees/${office.employeeId}/questions`, { body });
  const peeks = [
    other(`GET /api/v1/conversations/${conversationId}`),
    other(`GET /api/v1/runs/${runId}`),
    post({ text: 'And why?', conversationId }, other),
  ];
  expect((await Promise.all(peeks)).map(({ status }) => status)).toEqual([404, 404, 404]);

  const twins = await Promise.all([1, 2].map(() => post({ text: 'Cash?', key: 'once' })));
  expect(twins[0].body).toEqual(twins[1].body);
  expect((await post({ text: 'x'.repeat(2001) })).body.detail).toContain('2,000 characters');
});

test('cadre ask answers, follows up, and refuses what it cannot do', async () => {
  const office = await open({ debts: DEBTS, contacts: [], connected: false });
  await office.run();
  const ask = (...args: string[]) =>
    served.deployment.cadre(['ask', ...args], { env: { CADRE_ORG: office.organization.slug } });
  expect(await ask('Why?', '--continue')).toMatchObject({ code: 2, stderr: expect.stringContaining('no earlier') });
  expect(await ask('Who owes us the most?')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Oakmere Foods has the highest open balance: $5,400'),
  });
  expect(JSON.parse((await ask('And the least?', '-c', '--json')).stdout)).toMatchObject({
    answer: expect.stringMatching(/^Oakmere Logistics has the lowest open balance: \$300/),
    figures: expect.arrayContaining([expect.objectContaining({ key: 'client_balance', subject: 'Oakmere Logistics' })]),
  });
});

test('a model that keeps calling tools stops at the limit', async () => {
  const { model, ask, stepsOf } = await withModel();
  model.always(calling('look_up', { kpi: 'ar_total' }));
  const exchange = await ask('What are receivables?');
  expect(exchange.text).toMatch(/^Receivables: \$6,900.*reached its limit of calls/s);
  expect(model.requests).toHaveLength(6);
  expect((await stepsOf(exchange)).filter((name) => name.startsWith('call'))).toHaveLength(11);
});

test('a run of 100 calls with a 5 MB result keeps a small history, and sends the model a part', async () => {
  const { model, ask, stepsOf } = await withModel(async (office) => {
    const scope = {
      ...served,
      organizationId: office.organization.id,
      actor: { type: 'user', userId: office.owner.id },
    };
    const { slug, version } = await getEmployee(scope, office.employeeId);
    const profile = version.files['employee.yaml'].replace('maxCalls: 12', 'maxCalls: 101');
    await applyPack(scope, { slug, pack: { ...version.files, 'employee.yaml': profile }, origin: 'custom' });
    const report = agingReport(day(), Array(2000).fill(['Fernhill Dental', 10, day(5)]));
    await office.upload('aging.csv', report.replace(/,Invoice,(\d+),/g, `,Invoice,$1 ${'memo '.repeat(520)}end,`));
  });
  const lookUps = (count: number) => Array(count).fill({ name: 'look_up', arguments: { kpi: 'ar_total' } });
  model.script({ toolCalls: [{ name: 'rows', arguments: { kpi: 'ar_total' } }, ...lookUps(8)] });
  model.script(...Array(9).fill({ toolCalls: lookUps(9) }), 'Receivables are {ar_total}.');

  const exchange = await ask('Why are receivables so high?');
  expect([exchange.writer, exchange.text.split('\n')[0]]).toEqual(['model', 'Receivables are $20,000.']);
  expect((await stepsOf(exchange)).filter((name) => name.startsWith('call'))).toHaveLength(101);
  const [, leftOut] = /Lines left out: (\d+)/.exec(model.requests[1].text);
  expect(leftOut * 2600).toBeGreaterThan(5_000_000);
  expect(Math.max(...model.requests.map(({ raw }) => raw.length))).toBeLessThan(100_000);

  const { revisionId } = await served.db.run.findUnique({ where: { id: exchange.runId } });
  const { historySize } = await served.temporal.workflow.getHandle(agentWorkflowId(revisionId)).describe();
  expect(historySize).toBeLessThan(250_000);
  const { values } = await readHistory(served, agentWorkflowId(revisionId));
  expect(JSON.stringify(values)).not.toMatch(/memo|Fernhill|receivables/i);
});
