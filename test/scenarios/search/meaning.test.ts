// It runs on a PostgreSQL with pgvector too.
import { expect, test } from 'vitest';
import { embeddingWorkflowId, indexWorkflowId } from '../../../domain/work.js';
import { giveFile } from '../../support/attachments.js';
import { connectCode, connectEmbedder, SHOP } from '../../support/code-search.js';
import { officesForFile } from '../../support/offices.js';
import { nextRun } from '../../support/skills.js';
import { replies } from '../../support/team-model.js';
import type { Teams } from '../../support/teams.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served } = offices;
const REFUND = 'src/billing/refund.ts';
/** It shares no word with any file. */
const BY_MEANING = 'reimburse money';

const permit = (teams: Teams, repositoryIds: string[], { employee } = teams.product) =>
  teams.call(`PUT /api/v1/employees/${employee.id}/repositories`, { body: { repositoryIds } });
const vectors = ({ organization }: Teams) =>
  served.db.embedding.count({ where: { space: { organizationId: organization.id } } });

test('an embedding model finds what words do not, gets no name, and is paid for in the open', async () => {
  const teams = await offices.openTeams();
  await teams.ask('PUT /redaction', { extraNames: [{ kind: 'client', name: 'Fernhill Cafe' }] });
  const named =
    '// Priya Natarajan wrote this: priya@example.com\nconst fernhillCafeRate = rateOf("Okonjo Freight");\n';
  const code = await connectCode(teams, { ...SHOP, 'src/rates.ts': named });
  expect(await code.search(BY_MEANING)).toMatchObject({ items: [], byMeaning: false });

  const embedder = await connectEmbedder(
    teams,
    {},
    { signature: undefined, options: { inputPrice: 2, outputPrice: 0 } },
  );
  await code.search(BY_MEANING);
  expect(embedder.requests).toEqual([]);
  await teams.ask(`PUT /models/${embedder.id}/signature`, { retention: 'self_hosted' });
  await code.embedded();
  expect((await code.paths(`${BY_MEANING} to Fernhill Cafe`)).slice(0, 2).sort()).toEqual([REFUND, 'src/rates.ts']);
  expect((await code.paths(BY_MEANING))[0]).toBe(REFUND);

  const sent = embedder.texts().join('\n');
  expect(sent).toContain('export function issueRefund');
  expect(sent).not.toMatch(/priya|natarajan|fernhill|okonjo/i);
  const { steps, today } = await teams.ask('GET /costs');
  expect(steps).toMatchObject([{ name: 'embedding', calls: embedder.requests.length }]);
  expect(today.dollars).toBeCloseTo((today.tokens * 2) / 1e6, 9);
  expect(JSON.stringify(await served.db.modelCall.findMany({ where: { routeId: embedder.id } }))).not.toContain(
    'issueRefund',
  );
  const seat = await teams.call(`PUT /api/v1/employees/${teams.qa.employee.id}/models`, {
    body: { fast: embedder.id },
  });
  expect(seat.status).toBe(400);
  expect(await teams.ask(`POST /models/${embedder.id}/test`)).toMatchObject({ ok: true });
});

test('a model that fails, a spent budget and the kill switch each leave the words working', async () => {
  const teams = await offices.openTeams();
  const embedder = await connectEmbedder(teams);
  embedder.script({ status: 429 }, { status: 400, error: { message: 'This exceeds the context length' } });
  const code = await connectCode(teams);
  await code.embedded();
  const byWordsAlone = { items: [{ path: REFUND }], byMeaning: false };
  for (const reply of [{ status: 500 }, { status: 200, body: { data: [] } }, { status: 401 }]) {
    embedder.script(reply);
    expect(await code.search('refund')).toMatchObject(byWordsAlone);
  }
  expect(JSON.stringify(await teams.list('/inbox'))).toContain('The model “Embedder” cannot be used');
  expect((await code.search('refund')).byMeaning).toBe(true);
  expect(await teams.list('/inbox')).toEqual([]);

  const calls = embedder.requests.length;
  await teams.ask('PUT /kill-switch', { halted: true });
  expect(await code.search('refund')).toMatchObject(byWordsAlone);
  await teams.ask('PUT /kill-switch', { halted: false });
  await teams.ask('PATCH /budgets', { day: { tokens: 10, dollars: 1 } });
  expect(await code.search('refund')).toMatchObject(byWordsAlone);
  expect(embedder.requests).toHaveLength(calls);
});

test('texts that the model refuses hold up no other, raise no alert and are not sent again', async () => {
  const teams = await offices.openTeams();
  const files = Array.from({ length: 20 }, (_, n) => [`f${n}.ts`, `// some ${n % 5 ? 'plain' : 'forbidden'} words\n`]);
  const code = await connectCode(teams, { ...SHOP, ...Object.fromEntries(files) });
  await served.temporal.workflow.result(indexWorkflowId(code.id));
  const embedder = await connectEmbedder(teams, {}, { signature: undefined });
  async function embed(endpoint: string, body: object) {
    await teams.ask(endpoint, body);
    await served.temporal.workflow.result(embeddingWorkflowId(teams.organization.id));
    return teams.ask(`GET /repositories/${code.id}/index`);
  }

  // A model that refuses everything is to blame itself.
  embedder.refuse(/./);
  const signed = await embed(`PUT /models/${embedder.id}/signature`, { retention: 'self_hosted' });
  expect(signed).toMatchObject({ embedded: 0, refused: 0 });
  expect(await teams.list('/inbox')).toMatchObject([{ alert: { kind: 'model_refused' } }]);

  embedder.refuse(/forbidden/);
  expect(await embed(`PATCH /models/${embedder.id}`, {})).toMatchObject({ chunks: 23, embedded: 19, refused: 4 });
  expect(await teams.list('/inbox')).toEqual([]);
  const calls = embedder.requests.length;
  await embed(`PATCH /models/${embedder.id}`, {});
  expect(embedder.requests).toHaveLength(calls);
  expect((await code.paths(BY_MEANING))[0]).toBe(REFUND);
  expect((await code.paths('forbidden')).sort()).toEqual(['f0.ts', 'f10.ts', 'f15.ts', 'f5.ts']);
});

test('a search that gives up waiting raises no alert, which would stop the indexing', async () => {
  const teams = await offices.openTeams();
  const embedder = await connectEmbedder(teams);
  const code = await connectCode(teams);
  await code.embedded();
  await teams.ask(`PATCH /models/${embedder.id}`, { options: { timeoutSeconds: 1 } });
  embedder.script({ hold: true });
  expect(await code.search('refund')).toMatchObject({ items: [{ path: REFUND }], byMeaning: false });
  expect(await teams.list('/inbox')).toEqual([]);
});

test("indexing leaves half of the day's budget to the employees", async () => {
  const teams = await offices.openTeams();
  const tokens = 20_000;
  await teams.ask('PATCH /budgets', { day: { tokens, dollars: 1 } });
  const files = Array.from({ length: 600 }, (_, n) => [`f${n}.ts`, `// ${'some words '.repeat(12)}\n`]);
  const code = await connectCode(teams, Object.fromEntries(files));
  await served.temporal.workflow.getHandle(indexWorkflowId(code.id)).result();
  await connectEmbedder(teams);
  await served.temporal.workflow.getHandle(embeddingWorkflowId(teams.organization.id)).result();
  const { today } = await teams.ask('GET /costs');
  expect(today.tokens / tokens).toBeCloseTo(0.5, 1);
  expect(await teams.list('/inbox')).toEqual([]);
});

test("another model's vectors are never compared, even under the same name", async () => {
  const teams = await offices.openTeams();
  const embedder = await connectEmbedder(teams);
  const code = await connectCode(teams);
  await code.embedded();
  const settled = () => served.temporal.workflow.getHandle(`embed/${teams.organization.id}`).result();

  for (const model of [{ seed: 'another' }, { dimensions: 64 }]) {
    await settled();
    embedder.load(model);
    expect(await code.search(BY_MEANING)).toMatchObject({ items: [], byMeaning: true });
    await teams.ask(`PATCH /models/${embedder.id}`, {});
    await code.embedded();
    expect((await code.paths(BY_MEANING))[0]).toBe(REFUND);
    await until(async () => (await vectors(teams)) === 3);
  }
  await code.push({ [REFUND]: null });
  await until(async () => (await vectors(teams)) === 2);
});

test('a run is given the code that its seat may read, fenced and cited', async () => {
  const teams = await offices.openTeams();
  await connectEmbedder(teams);
  const code = await connectCode(teams);
  await code.embedded();
  const task = { title: 'Reimburse money' };
  expect((await nextRun(teams, task)).prompt).not.toContain('issueRefund');

  await permit(teams, [code.id]);
  const { prompt, trace } = await nextRun(teams, task);
  const fenced = [...prompt.matchAll(/<untrusted>\n(.*?)<\/untrusted>/gs)].map(([, text]) => text).join();
  expect(fenced).toContain('export function issueRefund(payment: Payment, token: string) {\n  const receipt');
  expect(trace.context.find(({ kind }) => kind === 'code')).toMatchObject({
    label: `shop/${REFUND}:1-7`,
    citation: { repositoryId: code.id, path: REFUND, firstLine: 1, lastLine: 7, commit: code.first },
  });
  const { id: runId } = await served.db.run.findFirstOrThrow({ orderBy: { id: 'desc' } });
  const [call] = await teams.list(`/runs/${runId}/model-calls`);
  expect((await teams.ask(`GET /runs/${runId}/model-calls/${call.id}`)).transcript[0].text).toBe('Reimburse money');
});

test("a citation's line numbers vouch for no figure, whether the prompt or a tool gave it", async () => {
  const teams = await offices.openTeams();
  const code = await connectCode(teams, { [REFUND]: `${'// A refund is paid back.\n'.repeat(37)}` });
  await permit(teams, [code.id]);
  const spec = replies.spec({ goal: `The shop allows 37 refunds, as ${REFUND}:1-37 says.` });
  for (const [title, script] of [
    ['Refund', [spec]],
    ['Tidy up', [{ toolCalls: [{ name: 'read_code', arguments: { file: REFUND } }] }, spec]],
  ] as const) {
    teams.model.script(...script);
    const { verdicts } = await teams.held(await teams.assign({ title }));
    expect(teams.model.requests.at(-1).text).toContain(`shop/${REFUND}:1-37`);
    expect(JSON.stringify(verdicts)).toContain('none of its sources: 37.');
  }
});

test('an employee searches and reads further with its tools, for as long as its seat may', async () => {
  const teams = await offices.openTeams();
  const code = await connectCode(teams);
  const hidden = await connectCode(teams, { 'pay.ts': 'export const quagga = 1;' }, { name: 'payroll' });
  await permit(teams, [code.id]);
  const calling = (name: string, given: object) => ({ name, arguments: given });
  teams.model.script({
    toolCalls: [
      calling('search_code', { query: 'signIn quagga' }),
      calling('read_code', { file: `shop/${REFUND}:3` }),
      calling('read_code', { file: 'payroll/pay.ts' }),
      calling('read_code', {}),
    ],
  });
  const { trace } = await nextRun(teams, { title: 'Tidy up' });
  const results = teams.model.requests.at(-1).body.messages.filter(({ role }) => role === 'tool');
  expect(results.map(({ content }) => content)).toEqual([
    expect.stringMatching(/^<untrusted>\nshop\/src\/login.ts:1-4\n[^<]*<\/untrusted>$/),
    expect.stringContaining('const receipt = ledger.reverse'),
    'Nothing was found.',
    expect.stringContaining('do not fit'),
  ]);
  expect(trace.context.flatMap(({ citation }) => citation?.path ?? [])).toEqual(['src/login.ts', REFUND]);
  expect(await hidden.paths('quagga')).toEqual(['pay.ts']);

  await permit(teams, []);
  await nextRun(teams);
  expect(teams.model.requests.at(-1).body.tools).toBeUndefined();
});

test('no search crosses a team or an organization', async () => {
  const [ours, theirs] = await Promise.all([offices.openTeams(), offices.openTeams()]);
  await Promise.all([connectEmbedder(ours), connectEmbedder(theirs)]);
  const own = await connectCode(ours, { 'own.ts': '// refund payment' });
  const qa = await connectCode(ours, { 'qa.ts': '// refund payment quagga' }, { teamId: ours.qa.id });
  const other = await connectCode(theirs, { 'other.ts': '// refund payment quagga' });
  await Promise.all([own, qa, other].map((each) => each.embedded()));
  expect(await Promise.all([own, qa, other].map((each) => each.paths('refund quagga')))).toEqual([
    ['own.ts'],
    ['qa.ts'],
    ['other.ts'],
  ]);

  const member = await ours.person('Ada Lovelace');
  for (const [{ id }, teamId, path] of [
    [qa, ours.qa.id, 'qa.ts'],
    [other, theirs.product.id, 'other.ts'],
  ] as const) {
    expect((await member(`GET /api/v1/teams/${teamId}/code`, { query: { q: 'refund' } })).status).toBeOneOf([403, 404]);
    expect((await member(`GET /api/v1/repositories/${id}/file`, { query: { path } })).status).toBeOneOf([403, 404]);
    expect(await ours.list(`/teams/${ours.product.id}/code`, { q: 'refund', repositoryId: id, limit: 5 })).toEqual([]);
    expect((await permit(ours, [id])).status).toBe(400);
  }
  await Promise.all([permit(ours, [own.id]), permit(ours, [qa.id], ours.qa), permit(theirs, [other.id])]);
  const { prompt } = await nextRun(ours, { title: 'Refund a payment' });
  expect([prompt.includes('own.ts'), prompt.includes('quagga')]).toEqual([true, false]);
});

test("a team's documents are found by meaning too, and a deleted one leaves no vector", async () => {
  const teams = await offices.openTeams();
  await connectEmbedder(teams);
  const give = ({ employee }, name, text) =>
    giveFile({ ask: (endpoint, body) => teams.ask(endpoint.replace('{employee}', employee.id), body) }, name, text);
  const terms = await give(teams.product, 'terms.csv', 'Clause,Text\nOne,A refund follows each failed payment\n');
  const menu = await give(teams.product, 'menu.csv', 'Dish,Text\nSoup,Leek with potato\n');
  await give(teams.qa, 'theirs.csv', 'Clause,Text\nOne,refund payment\n');
  await until(async () => (await vectors(teams)) === 3);
  const found = () => teams.list(`/employees/${teams.product.employee.id}/attachments/search`, { q: BY_MEANING });
  expect((await found()).map(({ name }) => name)).toEqual(['terms.csv', 'menu.csv']);

  await teams.ask(`PUT /employees/${teams.product.employee.id}/documents`, { documentIds: [menu.id] });
  expect((await nextRun(teams, { title: BY_MEANING })).prompt).not.toContain('failed payment');
  await teams.ask(`DELETE /attachments/${terms.id}`);
  expect(await vectors(teams)).toBe(2);
});
