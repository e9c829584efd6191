import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Parser } from 'saxen';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { createHttp } from '../../integrations/sources/live/http.js';
import { readAgingDetail, readAgingSummary } from '../../integrations/sources/quickbooks/aging.js';
import { query, readContacts } from '../../integrations/sources/quickbooks/query.js';
import { reportSchema } from '../../integrations/sources/quickbooks/report.js';
import { readBalanceSheet, readProfitAndLoss } from '../../integrations/sources/quickbooks/statements.js';
import { readTree } from '../../integrations/sources/quickbooks/tree.js';
import { readSource } from '../../integrations/sources/read-source.js';
import { packageRoot } from '../../settings.js';
import { expectKpis } from '../support/analyze.js';
import { total } from '../support/exports.js';
import { startFakeQuickBooks } from '../support/fake-quickbooks.js';
import { liveContextOf, serveForTest } from '../support/live-source.js';
import { analyzeAgency } from '../support/pure-analysis.js';

const folder = join(packageRoot, '../shared/samples/quickbooks');
const unread = new Set(readdirSync(folder).filter((name) => name !== 'SOURCES.md'));

function sample(name: string) {
  unread.delete(name);
  return readFileSync(join(folder, name), 'utf8');
}

/** Undoes what Intuit's Java SDK did to a reply. */
function fromSdk(value, cell = false) {
  if (Array.isArray(value)) return value.map((each) => fromSdk(each, cell));
  if (typeof value !== 'object') return value === 'ACCRUAL' ? 'Accrual' : value;
  const wireKey = (key) => (cell || key === 'type' || key === 'group' ? key : key[0].toUpperCase() + key.slice(1));
  const entries = Object.entries(value).filter(
    ([, each]) => each !== null && !(Array.isArray(each) && each.length === 0),
  );
  return Object.fromEntries(entries.map(([key, each]) => [wireKey(key), fromSdk(each, key === 'colData')]));
}

/** The JSON that the same report comes as. */
function fromXml(xml: string) {
  const stack = [{}];
  const parser = new Parser();
  parser.on('openTag', (_, attributes) => stack.push({ ...attributes() }));
  parser.on('text', (text) => text.trim() && Object.assign(stack.at(-1), { text }));
  parser.on('closeTag', (name) => {
    const [node, parent] = [stack.pop(), stack.at(-1)];
    if (/^(Row|Column|ColData|Option|MetaData)$/.test(name)) parent[name] = [...(parent[name] ?? []), node];
    else parent[name] = node.text ?? (/^(ColTitle|value)$/.test(name) ? '' : node);
  });
  parser.parse(xml);
  return reportSchema.parse(stack[0].Report);
}

const spanOf = ({ Header }) => ({ from: Header.StartPeriod, to: Header.EndPeriod });
const monthly = (name) => JSON.parse(sample(name)).map(({ report }) => reportSchema.parse(fromSdk(report)));
const only = (records, field, value) => total(records.filter((record) => record[field] === value));
const stated = (report, group) =>
  Number(report.Rows.Row.find((row) => row.group === group)?.Summary?.ColData[1]?.value ?? 0);
const lastColumn = (report) => [{ index: report.Columns.Column.length - 1, title: 'Total' }];
const totalsOf = (report) =>
  Object.fromEntries(
    readTree(report, lastColumn(report)).map(({ key, label, sums }) => [key || label, sums[0].toNumber()]),
  );

test("a real company's monthly reports are read to their totals, and to the KPIs of its downloads", async () => {
  const ledgers = monthly('javasdk-monthlyProfitandLoss.json').map((report) => {
    const { records } = readProfitAndLoss(report, spanOf(report), 'P&L');
    const groups = { income: 'Income', cogs: 'COGS', expenses: 'Expenses', other_expenses: 'OtherExpenses' };
    for (const [section, group] of Object.entries(groups))
      expect(only(records, 'section', section)).toBe(stated(report, group));
    return records;
  });
  expect(ledgers[0]).toEqual([]);
  expect(ledgers[2]).toContainEqual(expect.objectContaining({ account: 'Landscaping Services', amount: 190 }));
  expect(['income', 'cogs', 'expenses'].map((section) => only(ledgers[6], 'section', section))).toEqual([
    1103.75, 405, 601.41,
  ]);

  const sheets = monthly('javasdk-monthlyBalanceSheet.json').map((report) => {
    const reading = readBalanceSheet(report, spanOf(report), 'Balances');
    expect(total(reading.records)).toBeCloseTo(2 * stated(report, 'TotalAssets'), 2);
    return reading;
  });
  expect(['bank', 'receivable'].map((group) => only(sheets[6].records, 'group', group))).toEqual([2001, 5281.52]);

  const aged = reportSchema.parse(fromSdk(JSON.parse(sample('javasdk-accounts-receivable.json'))));
  const receivable = readAgingSummary(aged, '2025-12-22', 'Aging').records;
  expect(only(receivable, 'client', 'Freeman Sporting Goods')).toBe(562.5);

  const covered = (spans) => ({ sources: ['QuickBooks'], asOf: '2025-07-31', spans, lacks: [] });
  const collection = {
    records: { ledger: ledgers.flat(), balance: sheets.flatMap(({ records }) => records), receivable },
    coverage: {
      ledger: covered([{ from: '2025-02-01', to: '2025-07-27' }]),
      balance: covered(sheets.flatMap(({ spans }) => spans ?? [])),
      receivable: covered([]),
    },
    ...{ files: [], notes: [] },
  };
  const values = { revenue: 8705.77, operating_margin_pct: 50.2, ar_total: 5281.52, ar_91_plus: 5281.52 };
  const { metrics } = await analyzeAgency({}, { collection, date: '2025-07-31' });
  expectKpis(
    metrics,
    Object.entries({ ...values, cash: 2001, cash_runway_months: 2.36 }).map(([key, value]) => ({ key, value })),
  );
});

test('a half year in one column adds up to its totals, and is not taken for a month', () => {
  const report = reportSchema.parse(JSON.parse(sample('report-pnl-cash-basis.json')));
  expect(totalsOf(report)).toMatchObject({ Income: 508203.77, COGS: 312995.7, Expenses: 215955.79 });
  expect(() => readProfitAndLoss(report, spanOf(report), 'P&L')).toThrow('one column for each month');
});

test('a report with no data covers no month', () => {
  const report = reportSchema.parse(JSON.parse(sample('report-pnl-no-data.json')));
  expect(readProfitAndLoss(report, spanOf(report), 'P&L')).toEqual({ records: [], basis: 'accrual' });
});

test('the reports that were recorded as XML add up, but for the one that was edited', () => {
  expect(totalsOf(fromXml(sample('xml-balancesheet.xml')))).toEqual({
    TotalAssets: 23436.29,
    TotalLiabilitiesAndEquity: 23436.29,
  });
  expect(total(Object.values(totalsOf(fromXml(sample('xml-cashflow.xml')))).map((amount) => ({ amount })))).toBe(2281);
  const twin = sample('xml-age_payable_detail.xml').replace('vend_name', 'cust_name').replaceAll('subt_neg_', 'subt_');
  expect(() => readAgingDetail(fromXml(twin), '2018-07-13', 'Aging')).toThrow(
    'states 0.00 under Open Balance, but its parts total -12345578.00',
  );
  const mended = twin.replaceAll('value=".00"', 'value="-12345578.00"');
  expect(readAgingDetail(fromXml(mended), '2018-07-13', 'Aging').records).toMatchObject([
    { type: 'Bill', amount: 100 },
    { type: 'Journal Entry', amount: -12345678 },
  ]);
});

test("each month's cash flow adds up to its stated increase", () => {
  for (const report of monthly('javasdk-cashflow-many-months.json').slice(1)) {
    const parts = Object.entries(totalsOf(report)).filter(([group]) => group.endsWith('Activities'));
    expect(total(parts.map(([, amount]) => ({ amount })))).toBe(stated(report, 'CashIncrease'));
  }
});

async function replaying(...names: string[]) {
  const bodies = names.map(sample);
  const baseUrl = await serveForTest((_, reply) => reply.end(bodies.shift()));
  return createHttp(liveContextOf({}), { name: 'QuickBooks', baseUrl });
}

test('three pages of customers are read to their count, and two are not taken for them', async () => {
  const pages = [1, 2, 3].map((page) => `query-customers-page${page}.json`);
  const { records } = await readContacts(await replaying('query-count.json', ...pages), 'Customers');
  expect(records.at(-1)).toMatchObject({ line: 6, client: 'Geeta Kalapatapu', email: 'Geeta@Kalapatapu.com' });
  expect(records.filter(({ client }) => client.startsWith('Freeman'))).toMatchObject([
    { client: 'Freeman Sporting Goods' },
  ]);
  await expect(
    readContacts(await replaying('query-count.json', ...pages.slice(0, 2), 'query-empty.json'), ''),
  ).rejects.toThrow('changed');
  const staff = z.object({ Employee: z.array(z.object({ Id: z.string() })) });
  expect((await query(await replaying('query-employees-with-inactive.json'), '', staff)).Employee).toHaveLength(2);
});

test.each([
  ['error-400-fault.json', 400, 'refused'],
  ['error-401.json', 401, 'dead'],
  ['xml-too_many_requests_error.xml', 403, 'passing'],
  ['xml-query_validation_error.xml', 200, 'refused'],
  // Cadre asks for none of these, since reports hold their effect. In a report's place, none may read as an empty one.
  ['invoice-open.json', 200, 'refused'],
  ['invoice-voided.json', 200, 'refused'],
  ['account-inactive.json', 200, 'refused'],
  ['cdc-estimates.json', 200, 'refused'],
  ['xml-payment_by_id.xml', 200, 'passing'],
])('%s under %i is a failure of the kind %s', async (name, status, failure) => {
  const fake = await startFakeQuickBooks();
  onTestFinished(fake.close);
  fake.on(/reports/, { status, body: sample(name) });
  const { secret, ...source } = fake.connection();
  await expect(readSource(source, liveContextOf(secret))).rejects.toMatchObject({
    failure,
    message: expect.not.stringContaining('REDACTED'),
  });
});

test('no recording was left out', () => expect([...unread]).toEqual([]));
