import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createActivities } from '../../activities/index.js';
import { startWorker } from '../../cli/servers/worker.js';
import { AGENCY, AGENCY_DATE, changedFiles } from '../support/agency.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();
let worker;
let owner;
let employee;
let firstRun;
afterAll(() => worker?.stop());

function upload(caller, name, text) {
  const body = new FormData();
  body.set('file', new File([text], name));
  return caller('POST /api/v1/sources/exports/files', { body });
}

const ended = (id, caller = owner) =>
  until(async () => {
    const { body } = await caller('GET /api/v1/runs/{id}', { params: { id } });
    return body.run.finishedAt && body;
  });
const run = async (date) =>
  ended((await owner('POST /api/v1/employees/{id}/runs', { ...employee, body: { date } })).body.id);
const review = async (caller = owner) => (await caller('GET /api/v1/sources/exports')).body;

async function allRows(id, key, query = {}) {
  const rows = [];
  for (let cursor = ''; cursor !== null; ) {
    const { body } = await owner('GET /api/v1/runs/{id}/measures/{key}/rows', {
      params: { id, key },
      query: { ...query, limit: 200, cursor },
    });
    rows.push(...body.items);
    cursor = body.nextCursor;
  }
  return rows;
}

beforeAll(async () => {
  owner = await served.api.as('owner', await served.organization());
  for (const [name, text] of Object.entries(changedFiles(AGENCY)))
    employee = { params: { id: (await upload(owner, name, text)).body.employeeId } };
});

test('with no worker, uploads are recognized, and a run that is asked for twice waits once', async () => {
  const { files, dataDate, directLaborAccounts } = await review();
  expect(files.map(({ status }) => status)).toEqual(Array(8).fill('used'));
  expect(dataDate <= AGENCY_DATE && directLaborAccounts).toHaveLength(3);

  const ask = () => owner('POST /api/v1/employees/{id}/runs', { ...employee, body: { date: '2026-12-14' } });
  const [one, two] = await Promise.all([ask(), ask()]);
  expect(two.body).toEqual({ ...one.body, status: 'queued', revision: 1 });
  expect((await owner('GET /api/v1/employees/{id}/today', employee)).body).toMatchObject({
    latest: { status: 'queued' },
    results: null,
  });

  worker = await startWorker(served, createActivities(served));
  firstRun = await ended(one.body.id);
  expect(firstRun.steps.map(({ status }) => status)).toEqual(Array(11).fill('completed'));
  expect(firstRun.temporalUrl).toContain('/workflows/analysis%2F');
});

test('a figure opens to its formula, inputs, history and the very lines of the file', async () => {
  const { id } = (await run(AGENCY_DATE)).run;
  const query = { subject: 'Kestrel App B' };
  const { body } = await owner('GET /api/v1/runs/{id}/kpis/{key}', { params: { id, key: 'project_burn_pct' }, query });
  expect(body.kpi.formula).toBe('billed_to_budget / budget * 100');
  expect(body.inputs).toMatchObject([
    { type: 'measure', value: 86233.75 },
    { type: 'measure', value: 91500 },
  ]);
  expect(body.history.map(({ date }) => date)).toEqual(['2026-12-14', AGENCY_DATE]);

  const rows = await allRows(id, 'billed_to_budget', query);
  expect(rows.length).toBeGreaterThan(200);
  expect(rows.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(86233.75, 4);
  const lines = readFileSync(join(AGENCY, 'time.csv'), 'utf8').split('\n');
  for (const { file, line, fields } of rows)
    expect([file, lines[line - 1]]).toEqual([
      'time.csv',
      expect.stringContaining(`${fields.date},Kestrel Outfitters,Kestrel App B`),
    ]);
});

test('new data adds a revision and stores only its own month, and the old evidence stays as it was', async () => {
  const { id } = firstRun.run;
  const stored = async () =>
    Number(
      (
        await served.db.$queryRaw`SELECT sum(length(data)) AS bytes FROM "Blob" WHERE hash IN (
    SELECT part ->> 'values' FROM "Snapshot", jsonb_array_elements(manifest -> 'parts') part)`
      )[0].bytes,
    );
  const [rowsBefore, bytesBefore] = [await allRows(id, 'logged_hours'), await stored()];
  const extra =
    '2026-12-11,Kestrel Outfitters,Kestrel App B,Delivery,,1.00,Yes,Noor,Stone,100.00,100.00,United States Dollar - USD\n';
  await upload(owner, 'time.csv', changedFiles(AGENCY)['time.csv'].replace('\n', `\n${extra}`));
  await owner('POST /api/v1/runs/{id}/revisions', { params: { id } });

  expect((await ended(id)).revisions.map(({ revision }) => revision)).toEqual([2, 1]);
  expect(await allRows(id, 'logged_hours')).toHaveLength(rowsBefore.length + 1);
  expect(await allRows(id, 'logged_hours', { revision: 1 })).toEqual(rowsBefore);
  expect((await stored()) - bytesBefore).toBeLessThan(bytesBefore / 4);
});

test('a threshold is edited as a new version with a diff, and a stale or unsound edit is refused', async () => {
  const save = (body) => owner('POST /api/v1/employees/{id}/versions', { ...employee, body: { basedOn: 1, ...body } });
  const thresholds = { ler: { green: { min: 2.1 }, amber: { min: 2 } } };
  expect((await save({ thresholds, preview: true })).body).toMatchObject({
    version: 1,
    diff: [{ patch: expect.stringContaining('+      green: { min: 2.1 }') }],
  });
  expect((await save({ thresholds: { ler: { green: { min: 1 }, amber: { min: 2 } } } })).body.detail).toMatch(
    /scorecard\.yaml:\d+/,
  );
  expect((await save({ thresholds })).body.version).toBe(2);
  expect((await save({ schedule: { time: '09:00' } })).status).toBe(409);

  expect((await owner('GET /api/v1/employees/{id}/versions', employee)).body.items).toMatchObject([
    { number: 2, author: 'Test owner' },
    { number: 1 },
  ]);
  await run(AGENCY_DATE);
  const { results, trends } = (await owner('GET /api/v1/employees/{id}/scorecard', employee)).body;
  expect(results.metrics.find(({ key }) => key === 'ler').status).toBe('green');
  expect(trends.ler.map(({ status }) => status)).toEqual(['amber', 'green']);
});

test('a failed run says why; once its table is mapped and a name confirmed, it is run again', async () => {
  const other = await served.api.as('owner', await served.organization());
  const { employeeId } = (
    await upload(other, 'hours.csv', 'Who,When,Mins,Chargeable\nAnn L,2026-12-01,90,yes\nAnn L,2026-12-02,30,no\n')
  ).body;
  const { body: asked } = await other('POST /api/v1/employees/{id}/runs', {
    params: { id: employeeId },
    body: { date: AGENCY_DATE },
  });
  expect((await ended(asked.id, other)).run).toMatchObject({
    status: 'failed',
    problems: [expect.any(String), expect.stringContaining('hours.csv')],
  });
  expect((await review(other)).files).toMatchObject([
    { status: 'skipped', columns: ['Who', 'When', 'Mins', 'Chargeable'] },
  ]);

  await other('PATCH /api/v1/settings', { body: { booksClosedDay: 5 } });
  const mapping = {
    name: 'Ours',
    unit: 'minutes',
    columns: { person: 'Who', date: 'When', duration: 'Mins', billable: 'Chargeable' },
  };
  expect((await other('PATCH /api/v1/settings', { body: { timeMappings: [mapping] } })).body.booksClosedDay).toBe(5);
  await upload(other, 'people.csv', 'Name,Weekly hours,Delivery\nAnn Lee,40,Yes\n');
  await other('POST /api/v1/aliases', { body: { kind: 'person', alias: 'Ann L', name: 'Ann Lee' } });
  await other('POST /api/v1/runs/{id}/revisions', { params: { id: asked.id } });

  const { metrics } = (await ended(asked.id, other)).results;
  expect(metrics).toContainEqual(expect.objectContaining({ key: 'billable_share_pct', value: 75 }));
  expect(metrics).toContainEqual(
    expect.objectContaining({ key: 'utilization_pct', subject: 'Ann Lee', value: 0.9375 }),
  );
});

test('the demo takes no upload', async () => {
  const visitor = await served.api.as('owner', await served.organization('demo'));
  expect((await upload(visitor, 'people.csv', 'Name\n')).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining('must not mix'),
  });
});
