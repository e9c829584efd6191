import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startDeployment } from '../support/analyze.js';
import { type Api, caller, serveApi } from '../support/api.js';
import { until } from '../support/until.js';

// The demo, through `cadre start`. A second API on the same database stands for another process.
let deployment: Awaited<ReturnType<typeof startDeployment>>;
let second: Api;
let db;
let demo;
let owner;
let token: string;

beforeAll(async () => {
  deployment = await startDeployment({ CADRE_ORG: 'demo' });
  await until(async () => (await fetch(`${deployment.url}/healthz`)).ok, 180_000);
  token = (await deployment.cadre(['token'])).stdout.trim();
  const servers = await deployment.open();
  ({ db } = servers);
  second = await serveApi(servers);
  demo = await db.organization.findUniqueOrThrow({ where: { slug: 'demo' } });
  owner = await second.as('owner', demo);
  return async () => {
    await second.close();
    await deployment.close();
  };
}, 240_000);

const bearer = (secret: string) => ({ Authorization: `Bearer ${secret}` });
const tokenOf = async (person) =>
  (await person('POST /api/v1/tokens', { body: { name: 'Assistant', forAssistant: true } })).body;
const rpc = (method: string, params = {}) => ({ jsonrpc: '2.0', id: 1, method, params });

async function connect(secret = token, mode: 'legacy' | 'auto' = 'auto', url = deployment.url) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const requestInit = { headers: bearer(secret) };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  const seen: string[] = [];
  /** Its structured result, or `{error}`. */
  async function use(name: string, input = {}) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    seen.push(content[0].text);
    return isError ? { error: content[0].text } : structuredContent;
  }
  return Object.assign(use, { client, seen });
}

async function setAccess(access: string) {
  await owner('PUT /api/v1/assistants', { body: { access } });
  onTestFinished(() => owner('PUT /api/v1/assistants', { body: { access: 'masked' } }));
}

/** Every tool that reads, on all that it can reach, with ids from earlier results alone. */
async function readEverything(use) {
  const { kpis, bySubject, runId, revision } = await use('list_kpis');
  for (const { kpi } of bySubject) kpis.push(...(await use('list_kpis', { kpi })).kpis.slice(0, 1));
  const measures = new Map();
  for (const { kpi, subject } of kpis)
    for (const input of (await use('explain_kpi', { kpi, subject, runId, revision })).inputs)
      if (input.measure) measures.set(input.measure, input.subject);
  for (const [measure, subject] of measures) await use('list_source_rows', { measure, subject, runId, revision });
  for (const { teamId } of (await use('get_overview')).teams) await use('get_board', { teamId });
  for (const { taskId } of (await use('list_tasks')).tasks) await use('get_task', { taskId });
  await use('get_brief');
  await use('list_inbox');
  expect(use.seen.filter((text) => !text.startsWith('{'))).toEqual([]);
  return use.seen.join('\n');
}

test.each([
  ['legacy', '2025-11-25'],
  ['auto', '2026-07-28'],
] as const)('the official client in %s mode follows a KPI to rows that add up to it', async (mode, version) => {
  const use = await connect(token, mode);
  expect(use.client.getNegotiatedProtocolVersion()).toBe(version);
  const { tools } = await use.client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual(['create_task']);

  const { kpis, employeeId } = await use('list_kpis');
  const { metrics } = (await owner(`GET /api/v1/employees/${employeeId}/scorecard`)).body.results;
  for (const { kpi, value } of kpis)
    expect(metrics).toContainEqual(expect.objectContaining({ key: kpi, subject: null, value }));
  const { value, display, formula, inputs } = await use('explain_kpi', { kpi: 'ar_total' });
  expect([display, formula]).toEqual([`$${Math.round(value).toLocaleString('en-US')}`, inputs[0].measure]);

  const rows = [];
  let cursor: string | undefined;
  do {
    const page = await use('list_source_rows', { measure: inputs[0].measure, cursor, limit: 7 });
    rows.push(...page.rows);
    cursor = page.nextCursor;
  } while (cursor);
  expect(rows.length).toBeGreaterThan(7);
  expect(rows.reduce((sum, row) => sum + row.value, 0)).toBeCloseTo(value, 2);
});

test('plain POSTs need no session, and any API process answers the next', async () => {
  const [one, other] = [deployment.url, second.url].map((url) => caller(url, bearer(token)));
  const clientInfo = { name: 'old', version: '1' };
  const hello = await one('POST /mcp', {
    body: rpc('initialize', { protocolVersion: '2025-03-26', capabilities: {}, clientInfo }),
  });
  expect([hello.body.result.protocolVersion, hello.headers.get('Mcp-Session-Id')]).toEqual(['2025-03-26', null]);
  expect((await other('POST /mcp', { body: { jsonrpc: '2.0', method: 'notifications/initialized' } })).status).toBe(
    202,
  );
  const called = await other('POST /mcp', { body: rpc('tools/call', { name: 'list_kpis' }) });
  expect(JSON.parse(called.body.result.content[0].text).kpis).toContainEqual(expect.objectContaining({ kpi: 'cash' }));
  const batch = await one('POST /mcp', { body: [rpc('ping'), { ...rpc('tools/list'), id: 2 }] });
  expect(batch.body.map(({ id }) => id).sort()).toEqual([1, 2]);

  const status = async (call, request, endpoint = 'POST /mcp') => (await call(endpoint, request)).status;
  const ping = { body: rpc('ping') };
  for (const call of [second.nobody(), second.withToken('cadre_wrong'), owner])
    expect(await status(call, ping)).toBe(401);
  expect(await status(one, { ...ping, headers: { Origin: 'https://elsewhere.example' } })).toBe(403);
  for (const body of ['{', '{}', '[]', '7', rpc('ping', { a: '\0' }), Array(11).fill(rpc('ping'))])
    expect(await status(one, { body }), JSON.stringify(body)).toBe(400);
  expect([await status(one, {}, 'GET /mcp'), await status(one, {}, 'DELETE /mcp')]).toEqual([405, 405]);
  expect(await status(one, { body: rpc('ping', { a: 'x'.repeat(2 ** 20) }) })).toBe(413);
});

test('no tool gives a name until an owner allows it', async () => {
  const names = (await db.subject.findMany({ where: { organizationId: demo.id } })).map(({ name }) => name);
  const found = (text: string) =>
    names.filter((name) =>
      [name, encodeURIComponent(name), name.replaceAll(' ', '+')].some((form) => text.includes(form)),
    );
  const masked = await readEverything(await connect());
  expect(found(masked)).toEqual([]);
  expect(masked).toMatch(/\[CLIENT_\d+\]/);
  await setAccess('names');
  expect(found(await readEverything(await connect())).length).toBeGreaterThan(10);

  await setAccess('off');
  expect((await second.withToken(token)('POST /mcp', { body: rpc('tools/list') })).status).toBe(403);
  expect(await db.auditEvent.count({ where: { action: 'assistants.updated' } })).toBe(2);
}, 240_000);

test('a placeholder means one thing on every process, comes back as its name, and goes with its token', async () => {
  const { id, secret } = await tokenOf(owner);
  const [use, other] = [await connect(secret), await connect(secret, 'legacy', second.url)];
  const { bySubject } = await use('list_kpis');
  const { kpi } = bySubject.find(({ per }) => per === 'client');
  const [{ kpis }, again] = await Promise.all([
    use('list_kpis', { kpi }),
    other('list_kpis', { kpi }),
    other('list_inbox'),
  ]);
  expect(again.kpis).toEqual(kpis);
  const { subject, value } = kpis.findLast((each) => each.subject);
  expect(await other('explain_kpi', { kpi, subject })).toMatchObject({ subject, value });

  const [{ teamId }] = (await use('get_overview')).teams;
  const { taskId, title } = await other('create_task', { teamId, title: `Call ${subject}` });
  const name = (await owner(`GET /api/v1/tasks/${taskId}`)).body.title.replace('Call ', '');
  expect([title, await db.subject.count({ where: { kind: 'client', name } })]).toEqual([`Call ${subject}`, 1]);
  expect((await use('create_task', { teamId, title: 'Call [CLIENT_999]' })).error).toMatch(/never given/);

  const kept = () => db.credential.count({ where: { name: `assistant/${id}` } });
  expect(await kept()).toBe(1);
  await owner(`DELETE /api/v1/tokens/${id}`);
  expect(await kept()).toBe(0);
  await expect(use('get_overview')).rejects.toThrow();
});

test('where masking fails, nothing is given', async () => {
  // Cadre's own API is no Presidio, and refuses.
  await db.redactionSettings.create({ data: { organizationId: demo.id, settings: { presidioUrl: second.url } } });
  onTestFinished(() => db.redactionSettings.deleteMany());
  expect(await (await connect())('list_inbox')).toEqual({ error: expect.stringMatching(/^Something went wrong/) });
});

test("an assistant has its person's rights and no more", async () => {
  const all = await connect();
  const { teams } = await all('get_overview');
  const { runId, employeeId } = await all('list_kpis');
  const [{ taskId, teamId }] = (await all('list_tasks', { status: 'done' })).tasks;
  const analysts = teams.find(({ employees }) => employees.some(({ hasKpis }) => hasKpis));
  const as = async (role, team) => connect((await tokenOf(await second.as(role, demo, team))).secret);

  const member = await as('member', teamId);
  expect((await member('get_overview')).teams).toMatchObject([{ teamId, canCreateTasks: true }]);
  for (const [name, input] of [
    ['list_kpis', { employeeId }],
    ['get_brief', { employeeId }],
    ['explain_kpi', { kpi: 'cash', runId }],
    ['list_source_rows', { measure: 'cash', runId }],
    ['get_board', { teamId: analysts.teamId }],
    ['create_task', { teamId: analysts.teamId, title: 'Not mine' }],
  ])
    expect((await member(name, input)).error, name).toMatch(/Your role does not allow/);
  expect((await member('list_kpis')).error).toMatch(/no KPIs/);
  expect((await member('list_inbox')).counts.approval).toBe(0);

  const viewer = await as('viewer', analysts.teamId);
  expect((await viewer('list_kpis')).runId).toBe(runId);
  expect((await viewer('get_task', { taskId })).error).toMatch(/Your role/);
  expect((await viewer('create_task', { teamId: analysts.teamId, title: 'No' })).error).toMatch(/Your role/);

  const outsider = await connect((await deployment.cadre(['token'], { env: { CADRE_ORG: 'away' } })).stdout.trim());
  expect((await outsider('get_task', { taskId })).error).toMatch(/no such thing/);
  expect((await outsider('explain_kpi', { kpi: 'cash', runId })).error).toMatch(/no such thing/);
});

test('it cannot approve, by a tool or with its token', async () => {
  const { secret } = await tokenOf(owner);
  const use = await connect(secret);
  const pending = async () => (await owner('GET /api/v1/approvals', { query: { status: 'pending' } })).body.items;
  const before = await pending();
  const [{ id, version }] = before;
  expect((await use('list_inbox', { kind: 'approval' })).items).toHaveLength(before.length);
  const decision = { id, version, decision: 'approve' };
  for (const { name } of (await use.client.listTools()).tools)
    expect((await use(name, decision)).error, name).toMatch(/Unrecognized key/);
  await expect(use('approve', decision)).rejects.toThrow(/not found/);

  const holder = second.withToken(secret);
  for (const endpoint of [`POST /api/v1/approvals/${id}/decision`, 'POST /api/v1/tokens', 'PUT /api/v1/assistants'])
    expect((await holder(endpoint, { body: decision })).body.detail).toMatch(/assistant's token/);
  expect((await holder('GET /api/v1/inbox')).status).toBe(403);
  expect(await pending()).toEqual(before);
});

test("a repeated create makes one task, in the person's name, and a long one is cut", async () => {
  const use = await connect((await tokenOf(owner)).secret);
  const [{ teamId }] = (await use('get_overview')).teams;
  const input = { teamId, title: 'Export to CSV', body: 'and so on '.repeat(2000), requestKey: 'Project-1' };
  const made = await Promise.all([1, 2, 3].map(() => use('create_task', input)));
  const tasks = await db.task.findMany({ where: { title: input.title } });
  expect(tasks).toMatchObject([{ authorId: owner.id }]);
  expect(made.map(({ taskId }) => taskId)).toEqual(Array(3).fill(tasks[0].id));
  expect((await use('create_task', { ...input, title: 'Another' })).error).toMatch(/Use a new key/);
  expect((await use('create_task', { teamId, title: 'Two\nlines' })).error).toMatch(/one line/);
  expect((await use('get_task', { taskId: tasks[0].id })).body).toMatch(/^.{12000}… \(cut/);
  expect((await use('explain_kpi', { kpi: 'money' })).error).toMatch(/no such KPI.*cash/);
  expect((await use('list_tasks', { cursor: 'stale' })).error).toMatch(/Start again/);
});

test('a token that calls without end is told to wait, and a plan without tokens has no MCP', async () => {
  const use = await connect((await tokenOf(owner)).secret);
  await use('get_overview');
  await db.attemptCounter.updateMany({ data: { attempts: 900 } });
  expect((await use('get_overview')).error).toMatch(/too many calls/);
  await db.organization.update({ where: { id: demo.id }, data: { plan: 'team' } });
  const { body } = await second.withToken(token)('POST /mcp', { body: rpc('tools/list') });
  expect(body).toMatchObject({ status: 403, limitedBy: 'plan' });
});
