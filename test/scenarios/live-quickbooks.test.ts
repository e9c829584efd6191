import { expect, test } from 'vitest';
import { AGENCY, changedFiles } from '../support/agency.js';
import { FAULTS } from '../support/fake-quickbooks.js';
import { readHistory } from '../support/history.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';

const { served, open } = officesForFile();

async function connected() {
  const [office, books] = await Promise.all([openLiveOffice(served), quickBooksForTest()]);
  await office.connect(books.connection());
  return { office, books };
}

test('unchanged books leave the analyst silent, changed ones wake it, and no secret is kept in the clear', async () => {
  const { office, books } = await connected();
  const first = await office.run('2026-12-17');
  expect([first.status, first.value('cash')]).toEqual(['completed', 404511.54]);
  expect(first.notes).not.toContain('not connected');
  expect((await office.ask('GET /sources/exports')).directLaborAccounts).not.toEqual([]);

  books.expireAccessTokens();
  const second = await office.run('2026-12-18');
  expect([second.status, second.snapshot.dataHash]).toEqual(['unchanged', first.snapshot.dataHash]);
  for (const side of books.books.balances) side.children[0].children[0].own['2026-12'] += 100;
  expect((await office.run('2026-12-18')).status).toBe('completed');
  expect(await office.ask('POST /sources/connections/quickbooks/test')).toMatchObject({ ok: true });

  const { stdout } = await served.deployment.cadre(['sources'], { env: { CADRE_ORG: office.organization.slug } });
  expect(stdout).toBe('quickbooks: working. Reads the books of Harbor & Pine Studio\n');

  const tables = await served.db
    .$queryRaw`SELECT query_to_xml(format('SELECT * FROM %I', tablename), true, false, '')::text
    FROM pg_tables WHERE schemaname = 'public'`;
  const seen = JSON.stringify([
    tables,
    await office.connections(),
    await office.ask('GET /audit'),
    await readHistory(served, second.workflowId),
  ]);
  expect(seen).toContain(books.url);
  expect(books.secrets().filter((secret) => seen.includes(secret))).toEqual([]);
});

test('a dead credential asks once to be reconnected, and is not sent again until it is', async () => {
  const { office, books } = await connected();
  await office.upload('ar-aging-detail.csv', changedFiles(AGENCY)['ar-aging-detail.csv']);
  books.revoke();
  const first = await office.run();
  expect(first.notes).toMatch(/QuickBooks: It could not be read.*Reconnect/);
  expect(first.notes).toMatch(/Exported files: Used in place of QuickBooks.*A\/R Aging/);
  expect([first.collect.attempts, first.value('cash'), first.value('ar_total')]).toEqual([1, null, 282259.52]);

  books.requests.length = 0;
  await office.run('2026-12-16');
  expect(await office.ask('POST /sources/connections/quickbooks/test')).toMatchObject({ ok: false });
  expect(books.requests).toEqual([]);
  expect(await office.alerts('source_dead')).toHaveLength(1);

  await office.connect(books.connection());
  expect(await office.alerts('source_dead')).toEqual([]);
  const mended = await office.run();
  expect([mended.value('cash'), mended.value('ar_total')]).toEqual([404511.54, 282259.52]);
  expect(mended.notes).toMatch(/Exported files: Left out/);
});

test('a short Retry-After is waited out in place, and a longer one by Temporal', async () => {
  const { office, books } = await connected();
  books.on(/BalanceSheet/, FAULTS.throttled, 1);
  expect((await office.run()).collect.attempts).toBe(1);
  expect([books.count(/ProfitAndLoss/), books.count(/BalanceSheet/)]).toEqual([1, 2]);

  books.on(/BalanceSheet/, { ...FAULTS.throttled, headers: { 'Retry-After': '600' } }, 1);
  const run = await office.start();
  const waiting = await until(async () => (await office.pendingActivities(run)).find(({ attempt }) => attempt === 2));
  expect([waiting.activityType.name, Number(waiting.currentRetryInterval.seconds)]).toEqual(['collect', 600]);
  await (await office.workflowOf(run)).terminate();
});

test('a source that is not due is taken from its last read, with its age', async () => {
  const { office, books } = await connected();
  await office.assign('quickbooks', { everyDays: 7, staleAfterDays: 2 });
  await office.run();
  books.requests.length = 0;
  const later = await office.run('2026-12-21');
  expect(books.requests).toEqual([]);
  expect(later.notes).toContain(
    'QuickBooks: It is read every 7 days, so its data is of December 15, 2026, 6 days ago.',
  );
  expect(later.notes).toContain('QuickBooks Balance Sheet: It is stale');
  expect((await office.run('2026-12-22')).notes).not.toContain('stale');
});

test('a reminder is checked against the live books before it goes, and never against older files', async () => {
  const debts = ['Alder', 'Birch', 'Cedar'].map((client) => [client, 1200, 20]);
  const [office, books] = await Promise.all([open({ debts, delivery: { attempts: 2 } }), quickBooksForTest()]);
  const invoice = { type: 'Invoice', date: day(-50), due: day(-20), amount: 120_000, open: 120_000 };
  books.books.items = debts.map(([customer], index) => ({ ...invoice, customer, number: `${index + 1}` }));
  await office.ask('PUT /sources/connections/quickbooks', books.connection());
  await office.run();
  const pending = await office.pending();
  const [alder, birch, cedar] = debts.map(([client]) => pending.find(({ about }) => about === client));

  books.books.items[1].open = 20_000;
  await Promise.all([office.decide(alder), office.decide(birch)]);
  await office.delivered(alder);
  await until(async () => JSON.stringify(await office.receipt(birch)).includes('changed from $1,200.00 to $200.00'));

  books.on(/Aged/, FAULTS.systemInside200);
  await office.decide(cedar);
  expect((await office.delivered(cedar, 'dead')).reason).toMatch(/could not be checked. QuickBooks is not available/);
  expect(
    office.mailbox.messages.flatMap(({ recipients }) => recipients).filter((to) => to.endsWith('client.example')),
  ).toEqual(['alder@client.example']);
});

test('in a managed organization, the analyst reads the source that hired it, and no later one of an owner', async () => {
  const [office, books] = await Promise.all([openLiveOffice(served), quickBooksForTest()]);
  await served.db.organization.update({ where: { id: office.organization.id }, data: { managed: true } });
  await office.connect(books.connection());
  expect((await office.run('2026-12-17')).value('cash')).toBe(404511.54);
  const versions = () => served.db.employeeVersion.count({ where: { organizationId: office.organization.id } });
  const before = await versions();
  await office.connect((await quickBooksForTest()).connection(), 'second');
  expect(await versions()).toBe(before);
});
