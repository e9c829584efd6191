import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { demoAgency } from '../../integrations/sources/demo/cast.js';
import { AGENCY, copyWith } from '../support/agency.js';
import { agingReport } from '../support/aging.js';
import { analyzeJson, startDeployment } from '../support/analyze.js';
import { caller } from '../support/api.js';
import { scratchFolder } from '../support/deployment.js';
import { type FakeRequest, startFakeModel } from '../support/fake-model.js';
import { startFakePresidio } from '../support/fake-presidio.js';
import { isReportRequest, writer } from '../support/fake-writer.js';
import { readHistory } from '../support/history.js';
import { query } from '../support/postgres.js';

/** Every canary has this in it: a client, a project, a person, an address, a question and the key. */
const CANARY = /zqcanary/i;
const KEY = 'sk-zqcanary-7Qw3Zr9LmX2pV8tK';

let model;
let cadre;
let servers;

/** Writes a report soundly. Asked a question, it reads figures and source rows, and then gives up. */
function colleague(request: FakeRequest) {
  const { tools, messages } = request.body;
  if (!tools) return writer()(request);
  if (messages.some(({ role }) => role === 'tool')) return 'I could not find out.';
  const ranked = ['client_balance', 'project_burn_pct', 'timesheet_gap_days', 'assignee_overdue'];
  const traced = ['ar_total', 'utilization_pct', 'projects_over_budget', 'issues_overdue'];
  return {
    toolCalls: [
      ...ranked.map((kpi) => ({ name: 'rank', arguments: { kpi, count: 20 } })),
      ...traced.map((kpi) => ({ name: 'rows', arguments: { kpi } })),
    ],
  };
}

beforeAll(async () => {
  model = await startFakeModel({ key: KEY, reply: colleague });
  cadre = await startDeployment({ ...model.env, CADRE_LOG_LEVEL: 'debug' });
  servers = await cadre.open();
});
afterAll(() => Promise.all([cadre?.close(), model.close()]));

function plantedFolder(more = (text: string) => text) {
  const plant = (text: string) =>
    more(text)
      .replaceAll('Quillon', 'Zqcanaryco')
      .replaceAll('Lindqvist', 'Zqcanaryson')
      .replaceAll('staff0@', 'zqcanary@');
  const files = ['ar-aging-detail.csv', 'budgets.csv', 'jira.csv', 'people.csv', 'time.csv'];
  return copyWith(AGENCY, scratchFolder(), Object.fromEntries(files.map((name) => [name, plant])));
}
const withBalance = (amount: number) => plantedFolder((text) => text.replaceAll('6,282.79', `${amount}.79`));

test("the demo's brief and a question about it send no person, client, project, address or key", async () => {
  expect(model.requests.filter(isReportRequest)).toHaveLength(1);
  expect(cadre.server.output.stdout).toMatch(/Look\s+into\s+it\s+today/);
  const question = 'Why has halcyon not paid, and is Priya overloaded? Copy maren@larkspur.example.';
  await cadre.cadre(['ask', question], { env: { CADRE_ORG: 'demo' } });

  const { name, domain, people, clients } = demoAgency('2026-12-15');
  const names = [
    ...[name, domain, KEY, name.split(' ')[0]],
    ...people.flatMap((person) => person.name.split(' ')),
    ...clients.flatMap((client) => [client.name, client.name.split(' ')[0], ...(client.engagement.titles ?? [])]),
  ];
  const sent = model.requests.map(({ raw }) => raw.replaceAll('\\n', ' ')).join('\n');
  expect(names.filter((each) => new RegExp(`(?<!\\p{L})${each}(?!\\p{L})`, 'iu').test(sent))).toEqual([]);
  expect(sent).not.toMatch(/\w@\w/);
  expect(sent).toContain('assignee: [PERSON_');
  for (const label of ['CLIENT', 'PROJECT', 'PERSON', 'EMAIL']) expect(sent).toContain(`[${label}_1`);
  expect(new Set(model.requests.map(({ path }) => path))).toEqual(new Set(['/v1/chat/completions']));
});

test('`usage` is what the provider saw, and a repeated run makes no call', async () => {
  const folder = plantedFolder();
  const before = model.requests.length;
  const usage = { prompt_tokens: 900, completion_tokens: 100, total_tokens: 1000 };
  model.always((request) => ({ ...(isReportRequest(request) ? writer()(request) : { text: 'No.' }), usage }));
  const first = await analyzeJson(cadre, folder);
  const modelCalls = model.requests.length - before;
  expect(first).toMatchObject({ code: 0, writer: 'model', usage: { modelCalls, tokens: modelCalls * 1000 } });
  expect(first.report).toMatch(CANARY);

  const none = { modelCalls: 0, tokens: 0 };
  expect(await analyzeJson(cadre, folder)).toMatchObject({ runId: first.runId, report: first.report, usage: none });
  expect(model.requests).toHaveLength(before + modelCalls);
});

test('with the redactor broken, no call is made, and the template writes', async () => {
  const presidio = await startFakePresidio();
  onTestFinished(presidio.close);
  const owner = caller(cadre.url, { authorization: `Bearer ${(await cadre.cadre(['token'])).stdout.trim()}` });
  expect((await owner('PUT /api/v1/redaction', { body: { presidioUrl: presidio.url } })).status).toBe(200);
  presidio.instead = (response) => response.writeHead(500).end(JSON.stringify({ error: presidio.texts.join() }));

  const before = model.requests.length;
  const run = await analyzeJson(cadre, withBalance(7001));
  await cadre.cadre(['ask', 'What does Zqcanaryco owe?']);
  expect(run).toMatchObject({ status: 'completed', writer: 'template', usage: { modelCalls: 0 } });
  expect(model.requests).toHaveLength(before);
  expect((await owner('GET /api/v1/inbox')).text).toContain('redactor_failed');
  await owner('PUT /api/v1/redaction', { body: {} });
});

test('no canary reaches the model, a log or a history, raw or decoded, even when steps fail', async () => {
  model.always(colleague);
  await cadre.cadre(['ask', 'What does Zqcanaryco owe, and who is zqcanary@harborpine.example?']);

  model.always({ status: 500, error: { message: `Zqcanaryco broke it, with ${KEY}` } });
  expect(await analyzeJson(cadre, withBalance(7002))).toMatchObject({ status: 'completed', writer: 'template' });
  model.always(writer({ summary: 'Zqcanaryco Capital owes $9,999.' }));
  expect(await analyzeJson(cadre, withBalance(7003))).toMatchObject({ status: 'blocked' });

  model.always(writer());
  await query(
    servers.databaseUrl,
    `CREATE SEQUENCE faults;
     CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS
       'BEGIN IF nextval(''faults'') = 1 THEN RAISE EXCEPTION ''Cannot store %'', substring(NEW.message FROM ''Zq.*''); END IF; RETURN NEW; END';
     CREATE TRIGGER fail_once BEFORE INSERT ON "Flag" FOR EACH ROW
       WHEN (NEW.message LIKE '%Zq%') EXECUTE FUNCTION fail_once()`,
  );
  expect(await analyzeJson(cadre, withBalance(7004))).toMatchObject({ status: 'completed' });
  const unusable = scratchFolder('zqcanary-');
  writeFileSync(join(unusable, 'Zqcanaryco.csv'), 'Zqcanaryco,"Zqcanaryson\n');
  expect(await analyzeJson(cadre, unusable)).toMatchObject({ status: 'failed' });

  const places = new Map<string, string>([
    ['requests', model.requests.map(({ raw }) => raw).join()],
    ['standard error', cadre.server.output.stderr],
  ]);
  for (const logs of [join(cadre.home, 'logs'), join(inject('servers').scratch, 'servers/logs')])
    for (const file of readdirSync(logs)) places.set(join(logs, file), readFileSync(join(logs, file), 'utf8'));
  const { temporal, taskQueue } = servers;
  for await (const { workflowId, runId } of temporal.workflow.list({ query: `TaskQueue = '${taskQueue}'` })) {
    const raw = await temporal.workflow.getHandle(workflowId, runId).fetchHistory();
    const bytesAsText = (_, value) => (value?.type === 'Buffer' ? `${Buffer.from(value.data)}` : value);
    places.set(
      `${workflowId} ${runId}, raw`,
      JSON.stringify(
        raw.events?.map((event) => ({ ...event })),
        bytesAsText,
      ),
    );
    places.set(`${workflowId}, decoded`, JSON.stringify(await readHistory(servers, workflowId)));
  }
  expect([...places].filter(([, text]) => CANARY.test(text)).map(([place]) => place)).toEqual([]);

  // The faults did leave their marks, and their words are there for whoever holds the keyring.
  expect([...places.values()].join()).toContain('The provider reported an error of its own');
  expect([...places.values()].join()).toContain('failed. The portal says why.');
  expect((await cadre.cadre(['log'])).stdout).toContain('Cannot store Zqcanaryco');
});

// Last, since a day before the latest is a backfill, which no model writes.
test('an unchanged day makes no call', async () => {
  model.always(writer());
  // The agency's ratings move as its windows slide, which those of one old debt do not.
  const quiet = scratchFolder();
  writeFileSync(join(quiet, 'aging.csv'), agingReport('2026-12-16', [['Zqcanaryco', 1200, '2026-08-01']]));
  expect((await analyzeJson(cadre, quiet, { date: '2026-12-16' })).usage.modelCalls).toBeGreaterThan(0);
  const calls = model.requests.length;
  const next = await analyzeJson(cadre, quiet, { date: '2026-12-17' });
  expect([next.status, next.usage, model.requests.length]).toEqual(['unchanged', { modelCalls: 0, tokens: 0 }, calls]);
});
