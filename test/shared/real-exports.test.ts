import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { read, recordsOf, refusalOf, total } from '../support/exports.js';

const sample = (path) => readFileSync(`../shared/samples/${path}`);
const quickbooks = (name) => sample(`exports/qbo-us1-${name}`);
const totalsBy = (records, field) =>
  Object.fromEntries(
    records.map((record) => [record[field], total(records.filter((other) => other[field] === record[field]))]),
  );

test('the QuickBooks downloads add up to the totals that they state', async () => {
  expect(totalsBy(await recordsOf(quickbooks('pnl-by-month.csv')), 'section')).toEqual({
    income: 10200.77,
    cogs: 405,
    expenses: 5237.31,
    other_expenses: 2916,
  });
  const latest = (await recordsOf(quickbooks('balance-sheet.csv'))).filter(({ date }) => date === '2025-07-27');
  expect(totalsBy(latest, 'group')).toMatchObject({ bank: 2001, receivable: 5281.52 });
  expect(totalsBy(await recordsOf(quickbooks('ar-aging-summary.csv')), 'bucket')).toEqual({ '91_plus': 5281.52 });
});

test.each(['pnl-by-month', 'balance-sheet', 'ar-aging-summary'])(
  '%s is the same as CSV and as XLSX, but for its currency symbol',
  async (name) => {
    const readAs = async (extension) => {
      const { records, coverage } = await read({ file: quickbooks(`${name}.${extension}`) });
      return { coverage, records: Object.values(records).flatMap((list) => list.map(({ currency, ...rest }) => rest)) };
    };
    const fromCsv = await readAs('csv');
    expect(fromCsv.records.length).toBeGreaterThan(10);
    expect(await readAs('xlsx')).toEqual(fromCsv);
  },
);

test.each(['cash-flows.csv', 'account-list.csv', 'account-list.xlsx'])('%s is known, and not needed', async (name) => {
  expect(await refusalOf(quickbooks(name))).toContain('which no KPI needs');
});

test.each([
  ['harvest-time', { hours: 0.01, billable: true, amount: 1, currency: 'EUR' }],
  ['toggl-time', { hours: 3601 / 3600, billable: true, amount: 111.11, currency: 'EUR' }],
  ['clockify-time', { hours: 3601 / 3600, billable: true, currency: 'USD' }],
  ['clockify-time-activity-column', { billable: true }],
  ['clockify-time-no-billable-column', { billable: null }],
])('%s is read', async (name, expected) => {
  const [, entry] = await recordsOf(sample(`exports/${name}.csv`), { dateOrder: 'month-first' });
  expect(entry).toMatchObject({ date: '2024-03-04', person: 'Peter Tester', task: 'Task 1', ...expected });
});

test.each([
  ['cloud-all-fields', 5, '2025-10-25'],
  ['cloud-attachments-links', 3, '2024-02-27'],
  ['month-first-dates', 9, '2024-10-22'],
  ['repeated-labels-130-rows', 130, '2025-01-27'],
  ['resaved-by-spreadsheet', 37, '2025-05-09'],
])('the Jira export %s has %i issues', async (name, count, created) => {
  const issues = await recordsOf(sample(`jira/${name}.csv`));
  expect([issues.length, issues[0].created]).toEqual([count, created]);
});
