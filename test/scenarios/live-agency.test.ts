import { expect, test } from 'vitest';
import expected from '../fixtures/agency-expected.json' with { type: 'json' };
import { AGENCY, changedFiles } from '../support/agency.js';
import { agencyInJira, agencyInProductive } from '../support/agency-trackers.js';
import { expectKpis } from '../support/analyze.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { officesForFile } from '../support/offices.js';
import { analyzeAgency } from '../support/pure-analysis.js';
import { connectJira, connectProductive } from '../support/trackers.js';
import { until } from '../support/until.js';

const { served } = officesForFile();

const connectionOf = ({ source, config, secret }) => ({ type: source().type, config, secret });
const isSearch = ({ path }) => path.includes('/search');
const ratings = ({ metrics }) => metrics.map(({ key, subject, value, status }) => ({ key, subject, value, status }));
const flags = ({ flags }) => flags.map(({ rule, subject, message }) => ({ rule, subject, message }));

test('QuickBooks, Productive and Jira are read side by side to the KPIs of the exports, and follow edits and deletions', async () => {
  const [office, byFiles, books, productive, jira] = await Promise.all([
    openLiveOffice(served),
    openLiveOffice(served),
    quickBooksForTest(),
    connectProductive(agencyInProductive()),
    connectJira(agencyInJira()),
  ]);
  for (const connection of [books.connection(), connectionOf(productive), connectionOf(jira)])
    await office.connect(connection);
  const files = changedFiles(AGENCY);
  for (const [name, text] of Object.entries(files)) await byFiles.upload(name, text);

  // The books answer only once the sources after them are being read, and Temporal has heard a heartbeat.
  const started = Promise.resolve().then(() => office.start());
  const othersUnderWay = async () => {
    const [collect] = await office.pendingActivities(await started);
    return collect?.lastHeartbeatTime && jira.calls.some(isSearch) && productive.calls.length > 0;
  };
  productive.calls.length = jira.calls.length = 0;
  books.on(/ProfitAndLoss/, async () => void (await until(othersUnderWay)), 1);
  const [live, exported] = await Promise.all([office.ended(await started), byFiles.run()]);

  expect([live.status, live.collect.attempts]).toEqual(['completed', 1]);
  expectKpis(live.metrics, expected.kpis);
  expect(ratings(live)).toEqual(ratings(exported));
  expect(flags(live)).toEqual(flags(exported));
  expect(await office.connections()).toMatchObject(Array(3).fill({ status: 'ok', syncedAt: expect.any(String) }));

  const late = [...jira.issues.values()].filter(
    ({ due, category }) => due && due < '2026-12-15' && category !== 'done',
  );
  jira.issues.delete(late[0].key);
  jira.edit(late[1].key, { due: '2027-01-31' });
  const [paid] = books.books.items.splice(0, 1);
  const worked = [...productive.account.table('time_entries').values()].filter(
    ({ date, billable_time }) => date === '2026-12-01' && billable_time > 0,
  );
  productive.account.remove('time_entries', worked[0].id);
  productive.account.edit('time_entries', worked[1].id, { time: 30, billable_time: 30 });
  const wholeRead = productive.calls.splice(0).length;

  const next = await office.run();
  expect(productive.calls.length).toBeLessThan(wholeRead);
  expect(next.value('issues_overdue')).toBe(live.value('issues_overdue') - 2);
  expect(next.value('ar_total')).toBeCloseTo(live.value('ar_total') - paid.open / 100, 2);
  const afresh = await analyzeAgency({}, { collection: await productive.readAfresh() });
  expect(next.value('utilization_pct')).toBeLessThan(live.value('utilization_pct'));
  expect(next.value('utilization_pct')).toBeCloseTo(afresh.kpi('utilization_pct').value, 6);
});

test('a source that fails halfway, or whose token has expired, is named, and the run goes on without it', async () => {
  const [office, books, jira] = await Promise.all([
    openLiveOffice(served),
    quickBooksForTest(),
    connectJira(agencyInJira()),
  ]);
  await office.connect(books.connection());
  await office.connect(connectionOf(jira));
  jira.options.pageSize = 50;
  jira.intercept(({ given }) => given.nextPageToken && { status: 503, headers: { 'retry-after': '0' } });

  const halfway = await office.run();
  expect([halfway.status, halfway.value('cash'), halfway.value('issues_overdue')]).toEqual([
    'completed',
    404511.54,
    null,
  ]);
  expect(halfway.notes).toContain('Jira: It could not be read, so none of it is used. Jira is not available (503).');
  expect([halfway.collect.attempts, books.count(/ProfitAndLoss/)]).toEqual([5, 1]);
  expect(await office.connections()).toMatchObject([{ status: 'passing', syncedAt: null }, { status: 'ok' }]);

  jira.intercept();
  expect((await office.run()).value('issues_overdue')).toBe(9);

  jira.options.token = 'another';
  const expired = await office.run();
  expect([expired.value('cash'), expired.value('issues_overdue')]).toEqual([404511.54, null]);
  expect(expired.notes).toMatch(/Jira: It could not be read.*[Rr]econnect/);
  expect(await office.alerts('source_dead')).toHaveLength(1);
});

test('two employees share one connection, each with its own scope and cadence', async () => {
  const issues = ['WEB-1', 'WEB-2', 'OPS-1', 'OPS-2', 'OPS-3'].map((key) => ({
    key,
    due: '2026-12-01',
    assignee: key.startsWith('WEB') ? 'Ada Example' : 'Ben Example',
  }));
  const [office, books, jira] = await Promise.all([openLiveOffice(served), quickBooksForTest(), connectJira(issues)]);
  await office.connect(books.connection());
  await office.connect(connectionOf(jira));
  await office.ask('POST /employees', { slug: 'project-manager' });
  await office.assign('jira', { scope: { projects: ['WEB'] } });
  await office.assign('jira', { scope: { projects: ['OPS'] }, everyDays: 7 }, 'project-manager');
  await office.assign('quickbooks', { scope: { kinds: ['receivable'] } }, 'project-manager');

  const runBoth = (date: string) => Promise.all([office.run(date), office.run(date, 'project-manager')]);
  const keysIn = async (run) => (await office.records(run)).issue.map(({ key }) => key);
  books.expireAccessTokens();
  const [analyst, manager] = await runBoth('2026-12-15');
  expect([await keysIn(analyst), await keysIn(manager)]).toEqual([
    ['WEB-1', 'WEB-2'],
    ['OPS-1', 'OPS-2', 'OPS-3'],
  ]);
  expect([analyst.value('issues_overdue'), analyst.value('cash')]).toEqual([2, 404511.54]);
  expect(Object.keys(await office.records(manager)).sort()).toEqual(['issue', 'receivable']);
  expect(books.count(/^\/token/)).toBe(2);

  for (const key of ['WEB-3', 'OPS-4']) jira.add({ key });
  const next = await runBoth('2026-12-16');
  expect([(await keysIn(next[0])).length, (await keysIn(next[1])).length]).toEqual([3, 3]);

  books.revoke();
  await runBoth('2026-12-17');
  expect(await office.alerts('source_dead')).toHaveLength(1);
});
