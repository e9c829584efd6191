import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { holdWorkflowId } from '../../../domain/work.js';
import { packageRoot } from '../../../settings.js';
import { serveApi } from '../../support/api.js';
import { calling, citing, conversationIn } from '../../support/conversation.js';
import { createDeployment } from '../../support/deployment.js';
import { startFakeCollector } from '../../support/fake-collector.js';
import { startFakeModel } from '../../support/fake-model.js';
import { writer } from '../../support/fake-writer.js';
import { readHistory } from '../../support/history.js';
import { monitorOf, scrape } from '../../support/metrics.js';
import { day, openOffice } from '../../support/office.js';
import { query } from '../../support/postgres.js';
import { until } from '../../support/until.js';

/** In clients, addresses, a model's name, its key, questions, paths, queries, headers and errors. */
const CANARY = /zqcanary/i;

let collector;
let model;
let cadre;
let servers;
let local;
let api;
let worker;
let office;
let run;

async function startWorker(env = {}) {
  const started = cadre.spawn(['worker'], { env: { CADRE_LOG_TO: 'stdout', ...env } });
  await started.waitFor(/worker is running/);
  return { ...started, monitor: await monitorOf(started) };
}

const parseLines = (text: string) => text.match(/^\{.*\}$/gm)?.map((line) => JSON.parse(line)) ?? [];

beforeAll(async () => {
  collector = await startFakeCollector();
  model = await startFakeModel({ model: 'zqcanary-tuned', key: 'sk-zqcanary-7Qw3Zr9LmX2pV8tK', reply: writer() });
  cadre = await createDeployment({ CADRE_METRICS_PORT: '0' });
  servers = await cadre.open();
  local = await serveApi(servers);
  const served = cadre.spawn(['api'], { env: { ...collector.env, OTEL_SERVICE_NAME: 'cadre-api' } });
  worker = await startWorker({ ...collector.env, OTEL_EXPORTER_OTLP_HEADERS: 'x-team=ours' });
  api = { url: (await served.waitFor(/Portal +(http\S+)/))[1], monitor: await monitorOf(served) };
  const debts = ['Alder', 'Birch', 'Cedar', 'Elm'].map((tree) => [`Zqcanary ${tree}`, 1200, 20]);
  office = await openOffice({ ...servers, api: local }, { debts, url: api.url });
  await office.connectModel(model, { name: 'Zqcanary model', options: { inputPrice: 2, outputPrice: 10 } });
  run = await office.run();
});
afterAll(async () => {
  await Promise.all([local?.close(), office?.close(), cadre?.close()]);
  await Promise.all([model?.close(), collector?.close()]);
});

const ANALYSIS = ['POST /api/v1/employees/{id}/runs', 'workflow dailyAnalysis'];

test('one trace leads from the request to the model call, with the tokens and the cost that were recorded', async () => {
  const span = await collector.span('model report', { 'cadre.run.id': run.id });
  expect(await collector.ancestry(span)).toEqual([...ANALYSIS, 'activity generateReport', 'model report']);

  const call = await servers.db.modelCall.findUniqueOrThrow({ where: { id: span.attributes['cadre.model_call.id'] } });
  expect(call.cost.toNumber()).toBeGreaterThan(0);
  expect(span.attributes).toMatchObject({
    'gen_ai.usage.input_tokens': call.inputTokens,
    'gen_ai.usage.output_tokens': call.outputTokens,
    'cadre.model_call.dollars': call.cost.toNumber(),
    'cadre.employee.id': office.employeeId,
  });
  expect(BigInt(span.endTimeUnixNano)).toBeGreaterThan(BigInt(span.startTimeUnixNano));
  const request = await collector.span(ANALYSIS[0], { 'cadre.run.id': run.id });
  expect([request.resource['service.name'], span.resource['service.name']]).toEqual(['cadre-api', 'cadre']);
  expect(collector.requests.some(({ headers }) => headers['x-team'] === 'ours')).toBe(true);
});

test("an approval's hold and its delivery go on in the run's trace, which links to the decision", async () => {
  const [action] = await office.pending();
  await until(() => collector.spans.filter(({ name }) => name === 'activity advanceHold').length >= 4);
  const decided = await office.decide(action);
  await office.delivered(action);
  const hold = await collector.span('workflow approvalHold', { 'temporal.workflow.id': holdWorkflowId(action.id) });
  expect(await collector.ancestry(hold)).toEqual([...ANALYSIS, 'workflow approvalHold']);
  expect(hold.attributes).toMatchObject({ 'cadre.outcome': 'approved', 'cadre.run.id': run.id });
  expect(hold.links.map(({ traceId }) => traceId)).toContain(decided.headers.get('Cadre-Trace-Id'));
});

test("the log ties the API's, the workflow's and the activities' lines by run and by trace", async () => {
  const { traceId } = await collector.span('workflow dailyAnalysis', { 'cadre.run.id': run.id });
  const inFile = parseLines((await cadre.cadre(['log', '--run', `${api.url}/runs/${run.id}`])).stdout);
  expect(inFile).toContainEqual(expect.objectContaining({ kind: 'request', name: ANALYSIS[0], traceId }));
  expect(inFile.filter(({ kind }) => kind !== 'request')).toEqual([]); // The worker's go to its standard output.

  const input = worker.output.stdout;
  const byRun = parseLines((await cadre.cadre(['log', '-', '--run', run.id], { input })).stdout);
  const byTrace = parseLines((await cadre.cadre(['log', '-', '--trace', traceId], { input })).stdout);
  for (const lines of [byRun, byTrace])
    for (const name of ['dailyAnalysis', 'collect', 'report', 'advanceHold'])
      expect(lines).toContainEqual(expect.objectContaining({ name, traceId, runId: run.id }));
  expect(new Set(byRun.map(({ runId }) => runId))).toEqual(new Set([run.id]));
  expect((await cadre.cadre(['log', '--run', 'yesterday'])).code).toBe(2);
});

test('Temporal finds a run, its holds and its deliveries by run and by employee, and all have summaries', async () => {
  for (const search of [`CadreRun = '${run.id}'`, `EmployeeId = '${office.employeeId}'`]) {
    const count = async (type: string) =>
      (await servers.temporal.workflow.count(`${search} AND WorkflowType = '${type}'`)).count;
    await until(async () => (await count('dailyAnalysis')) && (await count('approvalHold')) >= 4 && count('delivery'));
  }
  const summarized = /(WORKFLOW_EXECUTION|TIMER)_STARTED|ACTIVITY_TASK_SCHEDULED/;
  const summaries = new Set();
  for await (const { workflowId } of servers.temporal.workflow.list({ query: `TaskQueue = '${servers.taskQueue}'` }))
    for (const { eventType, userMetadata } of (await readHistory(servers, workflowId)).history.events) {
      if (!summarized.test(eventType) || eventType.includes('CHILD')) continue;
      expect(userMetadata?.summary, `${workflowId} ${eventType}`).toBeDefined();
      summaries.add(JSON.parse(`${Buffer.from(userMetadata.summary.data, 'base64')}`));
    }
  for (const words of ['Write the brief, draft 1', 'Wait for a decision, or the next deadline'])
    expect(summaries).toContain(words);
});

test("a caller's trace is joined, and a failure is marked by its kind and never by its words", async () => {
  const traceId = 'ab'.repeat(16);
  const headers = {
    traceparent: `00-${traceId}-${'c'.repeat(16)}-01`,
    baggage: 'who=zqcanary',
    tracestate: 'a=zqcanary',
  };
  await office.call('GET /api/v1/runs/zqcanary', { headers, query: { search: 'Zqcanary Alder' } });
  await office.call('GET /zqcanary/page');
  await office.call('PURGE /api/zqcanary');
  expect((await until(() => collector.spans.find((span) => span.traceId === traceId))).name).toBe(
    'GET /api/v1/runs/{id}',
  );

  model.always(citing);
  model.script(
    { status: 500, error: { message: 'Zqcanary Alder broke it' } },
    calling('rank', { kpi: 'client_balance' }),
  );
  const { runId } = await conversationIn(office)('Who owes us most?');
  const failed = await collector.span('activity callModel', {
    'cadre.run.id': runId,
    'error.type': 'model_unavailable',
  });
  expect(failed.status).toEqual({ code: 2 });
  await collector.span('workflow agentRun', { 'cadre.run.id': runId });

  const refuse = `CREATE SEQUENCE refusals; CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF nextval('refusals') = 1 THEN RAISE 'Cannot store Zqcanary'; END IF; RETURN NULL; END $$;
    CREATE TRIGGER refuse BEFORE INSERT ON "Metric" EXECUTE FUNCTION refuse()`;
  await query(servers.databaseUrl, refuse);
  model.always(writer());
  const { id } = await office.run(day(-1));
  const { traceId: ofFault } = await collector.span('activity computeKpis', { 'error.type': 'unexpected' });
  await collector.span('workflow dailyAnalysis', { 'cadre.run.id': id });
  const opened = await cadre.cadre(['log', '-', '--run', id, '--trace', ofFault], { input: worker.output.stdout });
  expect(opened.stdout).toContain('Cannot store Zqcanary');
  const ofSdk = { msg: 'Activity failed', runId: id, traceId: ofFault };
  await until(() =>
    parseLines(worker.output.stdout).some((line) => expect.objectContaining(ofSdk).asymmetricMatch(line)),
  );
});

test('metrics count the work, and say what waits, on their own port alone', async () => {
  office.mailbox.script({ code: 550 });
  const [action] = await office.pending();
  await office.decide(action);
  await office.delivered(action, 'dead');
  await office.idle();

  const [ofApi, ofWorker] = await Promise.all([scrape(api.monitor), scrape(worker.monitor)]);
  const { _count, _sum } = await servers.db.modelCall.aggregate({
    _count: true,
    _sum: { inputTokens: true, cost: true },
  });
  expect(ofWorker.sum('cadre_model_calls_total')).toBe(_count);
  expect(ofWorker.sum('cadre_model_tokens_total', { direction: 'input' })).toBe(_sum.inputTokens);
  expect(ofWorker.sum('cadre_model_spend_dollars_total')).toBeCloseTo(_sum.cost.toNumber(), 8);
  expect(ofWorker.sum('cadre_workflows_total', { workflow: 'dailyAnalysis', outcome: 'completed' })).toBe(2);
  expect(ofWorker.sum('cadre_step_duration_seconds_count', { step: 'computeKpis' })).toBe(3);
  expect(ofWorker.sum('temporal_workflow_completed_total', { workflow_type: 'dailyAnalysis' })).toBe(2);
  expect(ofApi.sum('cadre_http_requests_total', { method: 'POST', route: '/api/v1/employees/{id}/runs' })).toBe(2);
  expect(ofApi.sum('cadre_recent_runs', { kind: 'analysis', status: 'completed' })).toBe(2);
  expect(ofApi.sum('cadre_pending_approvals')).toBe((await office.pending()).length);
  expect(ofApi.sum('cadre_oldest_approval_age_seconds')).toBeGreaterThan(0);
  expect(ofApi.sum('cadre_deliveries', { channel: 'email', status: 'dead' })).toBe(1);
  expect([ofApi.sum('cadre_dead_letters'), ofApi.sum('cadre_missing_outputs')]).toEqual([1, 0]);
  expect(ofApi.text + ofWorker.text).not.toMatch(CANARY);
  expect(await (await fetch(`${api.url}/metrics`)).text()).not.toContain('cadre_');

  const rules = parse(readFileSync(join(packageRoot, 'docs/alerts.yml'), 'utf8')).groups.flatMap(({ rules }) => rules);
  const used = rules.flatMap(({ expr }) => expr.match(/\b(cadre|temporal)_\w+/g) ?? []);
  expect(used.filter((name) => (ofApi.sum(name) ?? ofWorker.sum(name)) === undefined)).toEqual([]);
  expect(await (await fetch(`${worker.monitor}/health`)).json()).toEqual({ status: 'ok' });
});

test('pending holds go on when tracing is switched off, and on again, and a collector that refuses costs only traces', async () => {
  const logs = [worker.output];
  async function restartAndDecide(env: object, decision: string) {
    await worker.stop();
    worker = await startWorker(env);
    logs.push(worker.output);
    const [action] = await office.pending();
    await office.decide(action, decision, { note: 'Not Zqcanary' });
    return servers.temporal.workflow.result(holdWorkflowId(action.id));
  }
  const fromWorkers = () => collector.spans.filter(({ resource }) => resource['service.name'] === 'cadre').length;

  await worker.stop();
  const before = fromWorkers();
  expect(await restartAndDecide({}, 'approve')).toBe('approved');
  const protobuf = { ...collector.env, OTEL_EXPORTER_OTLP_PROTOCOL: '' };
  expect(await restartAndDecide(protobuf, 'reject')).toBe('rejected');
  expect(fromWorkers()).toBe(before);
  const isHold = ({ headers, body }) =>
    headers['content-type'] === 'application/x-protobuf' && body.includes('workflow approvalHold');
  await until(() => collector.requests.some(isHold));

  collector.answer(401);
  expect(await office.run(day(-2))).toMatchObject({ status: 'completed' });
  await worker.waitFor(/Traces could not be exported/);
  expect(logs.map(({ stdout }) => stdout).join()).not.toMatch(/zqcanary|nondeterminism/i);
});

test('no name, key, path, query or message has left in a span', async () => {
  expect(collector.spans.length).toBeGreaterThan(80);
  expect(new Set(collector.requests.map(({ path }) => path))).toEqual(new Set(['/v1/traces']));
  expect(collector.requests.filter(({ body }) => CANARY.test(body.toString('latin1')))).toEqual([]);
  expect(collector.spans.filter(({ events, status }) => events?.length || status.message)).toEqual([]);
  expect(readFileSync(join(cadre.home, 'logs/cadre.log'), 'utf8')).not.toMatch(CANARY);
});
