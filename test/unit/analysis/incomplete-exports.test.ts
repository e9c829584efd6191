import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { analyzeAgency } from '../../support/pure-analysis.js';

const editRows = (edit) => (text) => `${Papa.unparse(edit(Papa.parse(text, { skipEmptyLines: true }).data))}\r\n`;
const withoutColumn = (index) => editRows((rows) => rows.map((row) => row.toSpliced(index, 1)));

test('an aging detail with no Due date column has a total, but no ages', async () => {
  const { kpi, notes, flagged } = await analyzeAgency({ 'ar-aging-detail.csv': withoutColumn(5) });
  expect(['ar_total', 'ar_current', 'ar_91_plus'].map((key) => kpi(key).value)).toEqual([282259.52, null, null]);
  expect(flagged('receivable_91_plus')).toEqual([]);
  expect(notes).toContain('ar-aging-detail.csv: It has no Due date column.');
});

test('billable hours with no rate are not a burn of zero', async () => {
  const unpriced = (row) => (row[2] === 'Quillon Portal A' ? row.with(9, '0.00').with(10, '0.00') : row);
  const { kpi, notes } = await analyzeAgency({ 'time.csv': editRows((rows) => rows.map(unpriced)) });
  expect(kpi('project_burn_pct', 'Quillon Portal A').value).toBeNull();
  expect(kpi('project_burn_pct', 'Kestrel App B').value).toBeCloseTo(94.24, 2);
  expect(kpi('projects_over_budget').value).toBeNull();
  expect(notes).toContain('all have an amount of zero');
});

const jira = (issues) =>
  `Issue key,Status\n${Array.from({ length: issues }, (_, index) => `A-${index + 1},Shipped\n`).join('')}`;

test.each([
  ['time with no projects', { 'time.csv': withoutColumn(2) }, 'It names no projects'],
  [
    'only billable time',
    { 'time.csv': editRows((rows) => rows.filter((row) => row[6] !== 'No')) },
    'Every entry is billable',
  ],
  ['budgets with no start', { 'budgets.csv': withoutColumn(3) }, 'Any work before August 17, 2026'],
  ['a full page of Jira', { 'jira.csv': jira(1000) }, 'exactly 1000 issues'],
  ['Jira with no categories', { 'jira.csv': jira(2) }, 'These count as open: Shipped.'],
])('Data Quality points out %s', async (_name, changes, words) => {
  expect((await analyzeAgency(changes)).notes).toContain(words);
});

test('whole exports get no note', async () => {
  expect((await analyzeAgency()).notes).toBe('');
});
