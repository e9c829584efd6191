import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyzeAgency } from '../../support/pure-analysis.js';

const whole = await analyzeAgency();
const withoutValue = ({ metrics }) =>
  metrics.filter(({ subject, value }) => !subject && value === null).map(({ key }) => key);

describe('a missing input is never zero', () => {
  test.each([
    [
      'profit-and-loss.csv',
      ['revenue', 'operating_margin_pct', 'cash_cover_months', 'ler', 'dso_days'],
      /Profit and Loss by Month/,
    ],
    ['balance-sheet.csv', ['cash', 'cash_cover_months', 'cash_runway_months'], /Reports > Balance Sheet/],
    ['people.csv', ['utilization_pct', 'timesheet_gap_days', 'still_employed'], /cadre template people/],
    ['budgets.csv', ['project_burn_pct', 'project_schedule_pct', 'projects_over_budget'], /cadre template budgets/],
    ['jira.csv', ['issues_overdue', 'issues_blocked', 'assignee_overdue', 'assignee_blocked'], /In Jira/],
  ])('without %s', async (file, keys, advice) => {
    const result = await analyzeAgency({ [file]: null });
    expect(withoutValue(result)).toEqual(keys);
    expect(result.notes).toMatch(advice);
  });

  test('with any files left out, each KPI keeps its value or has none, and the brief is grounded', async () => {
    const kinds = ['ledger', 'balance', 'receivable', 'time', 'capacity', 'budget', 'issue'];
    const without = (map, gone) => Object.fromEntries(Object.entries(map).filter(([kind]) => !gone.includes(kind)));
    const property = fc.asyncProperty(fc.subarray(kinds), async (gone) => {
      const { records, coverage } = whole.collection;
      const collection = { ...whole.collection, records: without(records, gone), coverage: without(coverage, gone) };
      const { metrics, problems } = await analyzeAgency({}, { collection });
      for (const { key, subject, value, status } of metrics)
        if (value === null) expect(status).toBeNull();
        else expect(value).toBe(whole.kpi(key, subject).value);
      expect(problems).toEqual([]);
    });
    await fc.assert(property, { seed: 2, numRuns: 15 });
  });

  test('a closed month that the books do not cover', async () => {
    const result = await analyzeAgency({}, { date: '2027-01-15' });
    expect(result.kpi('revenue').value).toBeNull();
    expect(result.kpi('cash_runway_months').value).toBeNull();
    expect(result.notes).toContain('does not cover all of December 2026');
    expect(result.notes).toMatch(/balance-sheet.csv: It is stale: it runs to December 15, 2026/);
    expect(result.kpi('cash').value).toBe(404511.54);
  });

  test('no Billable column, and no Due date column', async () => {
    const result = await analyzeAgency({
      'time.csv': 'User,Email,Project,Start date,Duration\nNoor Stone,n@x.example,Kestrel App B,2026-12-01,01:00:00\n',
      'jira.csv': 'Summary,Issue key,Status,Status Category\nFix it,WEB-1,Blocked,In Progress\n',
    });
    expect(withoutValue(result)).toEqual(
      expect.arrayContaining(['utilization_pct', 'billable_share_pct', 'issues_overdue']),
    );
    expect(result.kpi('issues_blocked').value).toBe(1);
    expect(result.notes).toMatch(/time.csv: .*Billable/);
    expect(result.notes).toMatch(/jira.csv: It has no Due date column/);
  });

  test('another currency needs a rate, and only for the project that it touches', async () => {
    const euros = {
      'time.csv': (text) =>
        `${text}2026-12-01,Kestrel Outfitters,Kestrel App B,Delivery,,1.00,Yes,Noor,Stone,100.00,100.00,Euro - EUR\r\n`,
    };
    const bare = await analyzeAgency(euros);
    expect(bare.kpi('project_burn_pct', 'Kestrel App B').value).toBeNull();
    expect(bare.kpi('projects_over_budget')).toMatchObject({
      value: 1,
      detail: { partial: expect.stringContaining('Kestrel App B') },
    });
    expect(bare.notes).toContain('cadre settings rates.EUR');

    const rated = await analyzeAgency(euros, { settings: { rates: { EUR: 1.83 } } });
    expect(rated.kpi('project_burn_pct', 'Kestrel App B').value).toBeCloseTo(94.2445 + 0.2, 3);
  });

  test('a time-off file that cannot be read is not taken for no time off', async () => {
    const broken = await analyzeAgency({ 'time-off.csv': (text) => text.replace('2026-11-25', 'soon') });
    expect(broken.kpi('utilization_pct').value).toBeNull();
    const absent = await analyzeAgency({ 'time-off.csv': null });
    const kept = await analyzeAgency({}, { settings: { timeOffCountsAsAvailable: true } });
    expect(absent.kpi('utilization_pct').value).toBe(kept.kpi('utilization_pct').value);
    expect(kept.kpi('utilization_pct').value).toBeLessThan(whole.kpi('utilization_pct').value);
    expect(absent.notes).toContain('nobody is counted as off');
  });

  test('good news needs all of its inputs', async () => {
    const { report } = await analyzeAgency({ 'profit-and-loss.csv': null });
    expect(report).toContain('**Do we have enough cash?** Cannot say.');
  });
});

test('the rows behind each sum add up to it', () => {
  const sums = [...whole.measures].filter(([key]) => whole.config.measures[key].aggregate !== 'max');
  expect(sums.length).toBeGreaterThan(15);
  for (const [, { rows, total }] of sums)
    expect(rows.reduce((sum, [, value]) => sum + value, 0)).toBeCloseTo(Number(total), 4);
});
