import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { ANALYSIS_STEPS } from '../../domain/results.js';
import expected from '../fixtures/agency-expected.json' with { type: 'json' };
import { AGENCY, copyWith, employeeFolder } from '../support/agency.js';
import { analyzeJson, expectKpis, startDeployment } from '../support/analyze.js';
import { scratchFolder } from '../support/deployment.js';

const deployment = await startDeployment();
afterAll(deployment.close);
const { db, temporal } = await deployment.open();
const analyze = (folder, options) => analyzeJson(deployment, folder, options);
const agencyWith = (changes) => copyWith(AGENCY, join(scratchFolder(), 'exports'), changes);
const analystWith = (changes) => copyWith(employeeFolder(), join(scratchFolder(), 'ops-analyst'), changes);

/** Receivables alone, so that nothing slides from one day to the next. */
function agingOf(...invoices: [due: string, amount: number][]) {
  const total = invoices.reduce((sum, [, amount]) => sum + amount, 0);
  const rows = invoices.map(
    ([due, amount], index) => `,01/15/2026,Invoice,${index},Fernhill,${due},${amount},${amount}`,
  );
  const header = ',Date,Transaction type,Num,Customer full name,Due date,Amount,Open balance';
  const text = [
    'A/R Aging Detail Report',
    'Studio',
    '"As of December 15, 2026"',
    '',
    header,
    ...rows,
    `TOTAL,,,,,,${total},${total}`,
    '',
  ].join('\n');
  return copyWith(scratchFolder(), join(scratchFolder(), 'exports'), { 'aging.csv': text });
}

const first = await analyze(AGENCY);

test("the agency's exports give every expected value, in eleven recorded steps", async () => {
  expect(first).toMatchObject({
    code: 0,
    status: 'completed',
    writer: 'template',
    dataQuality: [],
    usage: { modelCalls: 0, tokens: 0 },
  });
  expectKpis(first.kpis, expected.kpis);
  expect(first.flags).toContainEqual(
    expect.objectContaining({ rule: 'project_over_budget', priority: 'high', subject: 'Quillon Portal A' }),
  );
  expect(first.report).toMatch(/^# Harbor & Pine Studio: Ops Analyst brief/);

  const revision = await db.runRevision.findFirstOrThrow({
    where: { runId: first.runId, number: 1 },
    include: { steps: true, flags: true },
  });
  const steps = revision.steps.sort((a, b) => a.startedAt - b.startedAt);
  expect(steps.map(({ name, status }) => [name, status])).toEqual(ANALYSIS_STEPS.map((name) => [name, 'completed']));
  expect(steps.every(({ outcome, startedAt, finishedAt }) => outcome && finishedAt >= startedAt)).toBe(true);
  expect(revision.flags.every(({ routes }) => routes.includes('dashboard'))).toBe(true);
  await expect(db.runRevision.update({ where: { id: revision.id }, data: { report: '' } })).rejects.toThrow(
    /immutable/,
  );
  await expect(db.employeeVersion.updateMany({ data: { files: {} } })).rejects.toThrow(/immutable/);
});

test('history names the steps, and holds only encrypted ids, even when a step fails', async () => {
  const failed = await analyze(copyWith(scratchFolder(), scratchFolder(), { 'Quillon secrets.csv': 'a,b\n1,2\n' }), {
    date: '2026-12-01',
  });
  expect(failed).toMatchObject({
    code: 2,
    status: 'failed',
    report: null,
    dataQuality: [{ source: 'Quillon secrets.csv' }],
  });

  for (const [runId, names] of [
    [first.runId, ANALYSIS_STEPS],
    [failed.runId, ['loadMemory', 'collect', 'failRun']],
  ]) {
    const { workflowId } = await db.runRevision.findFirstOrThrow({ where: { runId } });
    const { events } = await temporal.workflow.getHandle(workflowId).fetchHistory();
    expect(events.flatMap((event) => event.activityTaskScheduledEventAttributes?.activityType.name ?? [])).toEqual(
      names,
    );

    const payloads = [];
    const collect = (node) =>
      node?.metadata?.encoding
        ? payloads.push(node)
        : node && typeof node === 'object' && Object.values(node).forEach(collect);
    collect(
      events.map((event) => ({
        ...event,
        workflowExecutionStartedEventAttributes: event.workflowExecutionStartedEventAttributes?.input,
      })),
    );
    expect(payloads.length).toBeGreaterThan(names.length);
    expect(payloads.map(({ data }) => Buffer.from(data).toString()).join()).not.toContain(runId);
    const [codec] = temporal.options.loadedDataConverter.payloadCodecs;
    const decoded = (await codec.decode(payloads)).map(({ data }) => Buffer.from(data ?? []).toString()).join();
    expect(decoded).toContain(runId);
    expect(decoded).not.toMatch(/Quillon|404511|\.csv/);
  }
});

describe.concurrent('cadre analyze', () => {
  test('a day run again, or twice at once, is one run with one report and no new data', async () => {
    const org = 'twice';
    const [one, two] = await Promise.all([analyze(AGENCY, { org }), analyze(AGENCY, { org })]);
    await analyze(AGENCY, { org, date: '2026-12-10' });
    const three = await analyze(agencyWith({}), { org });
    expect([two, three]).toMatchObject([
      { runId: one.runId, report: one.report },
      { runId: one.runId, report: one.report },
    ]);
    expect(one.status).toBe('completed');
    const where = { organization: { slug: org } };
    expect(await db.run.count({ where: { date: one.date, employee: where } })).toBe(1);
    expect(await db.snapshot.findMany({ where, distinct: 'dataHash' })).toHaveLength(1);
  });

  test('the wake gate is silent until an invoice ages into a flag, also one that stands', async () => {
    const folder = agingOf(['09/18/2026', 100], ['09/20/2026', 50], ['12/30/2026', 9000]);
    const days = [];
    for (const day of [15, 16, 18, 19, 20]) days.push(await analyze(folder, { org: 'wake', date: `2026-12-${day}` }));
    expect(days.map(({ status }) => status)).toEqual(['completed', 'unchanged', 'completed', 'unchanged', 'completed']);
    expect(days[1]).toMatchObject({ code: 0, report: null, stderr: '' });
    expect(days[4].flags).toMatchObject([{ rule: 'receivable_91_plus', subject: 'Fernhill', since: '2026-12-18' }]);
  });

  test('a typed figure blocks the brief, and a blocked day does not silence the next', async () => {
    const folder = agingOf(['01/20/2026', 100]);
    const employee = analystWith({ 'escalation.yaml': (text) => text.replace('{client_91_plus}.', '$90,000.') });
    for (const date of ['2026-12-15', '2026-12-16']) {
      const blocked = await analyze(folder, { org: 'blocked', employee, date });
      expect(blocked).toMatchObject({
        code: 1,
        status: 'blocked',
        report: null,
        stderr: expect.stringContaining('$90,000'),
      });
    }
  });

  test('a change of configuration wakes it, as a new version', async () => {
    const folder = agingOf(['12/30/2026', 100]);
    await analyze(folder, { org: 'versions' });
    const employee = analystWith({ 'scorecard.yaml': (text) => text.replace('{ max: 45 }', '{ max: 44 }') });
    expect((await analyze(folder, { org: 'versions', employee, date: '2026-12-16' })).status).toBe('completed');
    expect((await analyze(folder, { org: 'versions', date: '2026-12-17' })).status).toBe('unchanged');
    expect(await db.employeeVersion.count({ where: { employee: { organization: { slug: 'versions' } } } })).toBe(2);
  });

  test('a file that is cut short is named, and the run goes on without its KPIs', async () => {
    const result = await analyze(agencyWith({ 'profit-and-loss.csv': (text) => text.slice(0, 2000) }), { org: 'cut' });
    expect(result).toMatchObject({ code: 0, status: 'completed' });
    expectKpis(result.kpis, [
      { key: 'revenue', value: null },
      { key: 'cash', value: 404511.54 },
    ]);
    expect(result.dataQuality[0].source).toBe('profit-and-loss.csv');
  });

  test('the Project Manager has KPIs, ratings and rules of its own', async () => {
    const { kpis, flags, report } = await analyze(AGENCY, { employee: 'project-manager' });
    expectKpis(kpis, [{ key: 'budget_left', subject: 'Kestrel App B', value: 5266.25 }]);
    expect(kpis.map(({ key }) => key)).not.toContain('cash');
    expect(flags).toContainEqual(
      expect.objectContaining({ rule: 'budget_will_not_last', subject: 'Quillon Portal A' }),
    );
    expect(report).toContain('off track');
  });

  test('a setting and an alias reach the next run, and a renamed project keeps its history', async () => {
    const env = { CADRE_ORG: 'renamed' };
    await analyze(AGENCY, { org: 'renamed', date: '2026-12-14' });
    await deployment.cadre(['alias', 'project', 'Kestrel App B', 'Kestrel Mobile'], { env });
    await deployment.cadre(['settings', 'directLaborAccounts', '[Designers]'], { env });
    const { kpis, report } = await analyze(
      agencyWith({ 'budgets.csv': (text) => text.replace('Kestrel App B', 'Kestrel Mobile') }),
      { org: 'renamed' },
    );
    expect(kpis.find(({ subject }) => subject === 'Kestrel Mobile')).toMatchObject({
      value: expect.closeTo(94.2445, 3),
      previous: expect.any(Number),
    });
    expect(report).toContain('Counted as direct labor: Cost of Goods Sold:Delivery Payroll:Designers.');
  });

  test('the brief is printed for a terminal, and written as a page with charts', async () => {
    const page = join(scratchFolder(), 'brief.html');
    const { stdout } = await deployment.cadre(['analyze', AGENCY, '--date', '2026-12-15', '--html', page]);
    expect(stdout).toMatch(/Cash is \$404,512\./);
    expect(stdout).not.toMatch(/\*\*|fact:/);
    expect(readFileSync(page, 'utf8')).toMatch(/<svg/);
  });

  test('cadre sources reads a folder now, and answers a query', async () => {
    expect((await deployment.cadre(['sources', AGENCY])).stdout).toMatch(/^time\.csv: Harvest.*records$/m);
    const { stdout } = await deployment.cadre(['sources', AGENCY, '--rows', 'receivable', '--to', '2026-06-30']);
    expect(JSON.parse(stdout)).toMatchObject({
      client: 'Quillon Capital',
      amount: 6282.79,
      file: 'ar-aging-detail.csv',
      line: 8,
    });
  });

  test('bad usage exits with 2 and says why', async () => {
    const broken = analystWith({ 'employee.yaml': (text) => text.replace('07:00', '7am') });
    const cases = [
      [['analyze', join(AGENCY, 'nowhere')], /no such folder/],
      [['analyze', AGENCY, '--date', '2026-02-30'], /real date/],
      [['analyze', AGENCY, '--employee', 'nobody'], /generalist, ops-analyst, product-owner, project-manager, qa/],
      [['analyze', AGENCY, '--employee', broken], /employee\.yaml:6: schedule\.time/],
      [['settings', 'timeZone', 'Mars'], /IANA time zone/],
    ];
    for (const [args, message] of cases)
      expect(await deployment.cadre(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

test("an empty home gets the demo, which takes none of a user's data", async () => {
  expect(deployment.server.output.stdout).toMatch(/At a glance[\s\S]*Since the brief of[\s\S]*Temporal UI/);
  expect((await fetch(`${deployment.url}/healthz`)).status).toBe(200);
  expect(await analyze(AGENCY, { org: 'demo' })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('must not mix'),
  });
  expect(await db.subject.count({ where: { organization: { demo: true }, name: { contains: 'Quillon' } } })).toBe(0);
});
