import { describe, expect, test } from 'vitest';
import { analyzeAgency } from '../../support/pure-analysis.js';

const whole = await analyzeAgency();
const MONTHS = ['2026-07', '2026-08', '2026-09', '2026-10', '2026-11'];
const BUDGETS = 'Project,Client,Budget,Start date,End date,Type\n';

/** The agency with other books: for each `section/account`, its amounts from July to November. */
function withBooks(accounts, coverage = {}) {
  const ledger = Object.entries(accounts).flatMap(([path, amounts]) => {
    const [section, account] = path.split('/');
    return MONTHS.map((month, index) => ({
      file: 'pnl.csv',
      line: 1,
      currency: '$',
      month,
      section,
      account,
      amount: amounts[index],
    })).filter(({ amount }) => amount);
  });
  const { records, coverage: all } = whole.collection;
  const spans = [{ from: '2026-07-01', to: '2026-12-01' }];
  return {
    ...whole.collection,
    records: { ...records, ledger },
    coverage: { ...all, ledger: { ...all.ledger, spans, ...coverage } },
  };
}

describe('month end', () => {
  const unpostedPayroll = withBooks({
    'income/Fees': [1000, 1000, 1000, 1000, 1000],
    'cogs/Payroll': [950, 950, 950, 950, 0],
  });

  test('an open month is shown and marked, and cannot improve a rating', async () => {
    const open = await analyzeAgency({}, { collection: unpostedPayroll, date: '2026-12-09' });
    expect(open.kpi('operating_margin_pct')).toMatchObject({ value: expect.closeTo(36.667, 2), status: 'amber' });
    expect(open.report).toContain('| Operating margin | 36.7% (provisional) | amber |');
    expect(open.kpi('cash').detail.provisional).toBeUndefined();
    expect(open.problems).toEqual([]);

    const closed = await analyzeAgency({}, { collection: unpostedPayroll, date: '2026-12-10' });
    expect(closed.kpi('operating_margin_pct').status).toBe('green');
    expect(closed.report).not.toContain('provisional');
  });

  test('an open month can worsen a rating', async () => {
    const collection = withBooks({
      'income/Fees': [1000, 1000, 1000, 1000, 10],
      'cogs/Payroll': [800, 800, 800, 800, 800],
    });
    expect((await analyzeAgency({}, { collection, date: '2026-12-02' })).kpi('operating_margin_pct').status).toBe(
      'red',
    );
  });

  test('the brief names a vanished cost, a restated month and a cash basis', async () => {
    const before = await analyzeAgency({}, { collection: unpostedPayroll, date: '2026-12-14' });
    expect(before.report).toContain(
      'Cost of Goods Sold:Payroll averaged $950.00 a month and has nothing in November 2026',
    );
    expect(before.report).not.toMatch(/restated|cash basis/);

    const collection = withBooks(
      { 'income/Fees': [1000, 1000, 900, 1000, 1000], 'cogs/Payroll': [950, 950, 950, 950, 0] },
      { basis: 'cash' },
    );
    const { report } = await analyzeAgency({}, { collection, before });
    expect(report).toContain(
      'September 2026 was restated after its books closed: income went from $1,000.00 to $900.00',
    );
    expect(report).toContain('cash basis');
  });

  test('negative revenue gives no margin rather than a healthy one', async () => {
    const collection = withBooks({ 'income/Refunds': [0, 0, -10, 0, 0], 'cogs/Payroll': [9, 9, 9, 9, 9] });
    expect((await analyzeAgency({}, { collection })).kpi('operating_margin_pct')).toMatchObject({
      value: null,
      status: null,
    });
  });

  test('money is decimal, so a margin of exactly the target is green', async () => {
    const collection = withBooks({ 'income/Fees': [0, 0, 0.1, 0.2, 0.7], 'expenses/Rent': [0, 0, 0.3, 0.3, 0.3] });
    expect((await analyzeAgency({}, { collection, date: '2026-12-10' })).kpi('operating_margin_pct')).toMatchObject({
      value: 10,
      status: 'green',
    });
  });
});

test('direct labor is payroll under Cost of Goods Sold, or the accounts that are named', async () => {
  expect(whole.report).toMatch(/Counted as direct labor: .*Designers/);
  expect(whole.findings.directLaborAccounts.join()).not.toMatch(/Contract|Admin/);

  const collection = withBooks({ 'income/Labor': [0, 0, 900, 0, 0], 'expenses/6000 Staff:Design': [0, 0, 300, 0, 0] });
  const none = await analyzeAgency({}, { collection });
  expect(none.kpi('ler').value).toBeNull();
  expect(none.report).toContain('cadre settings directLaborAccounts');
  const named = await analyzeAgency({}, { collection, settings: { directLaborAccounts: ['staff', 'Wages'] } });
  expect(named.kpi('ler').value).toBe(3);
  expect(named.notes).toContain('names Wages');
});

test('a bank balance that does not fall is "not burning", and green', async () => {
  const balance = whole.collection.records.balance.map((row) =>
    row.date === '2026-08-31' ? { ...row, amount: 1 } : row,
  );
  const result = await analyzeAgency(
    {},
    { collection: { ...whole.collection, records: { ...whole.collection.records, balance } } },
  );
  expect(result.kpi('cash_runway_months')).toMatchObject({ value: null, status: 'green' });
  expect(result.report).toContain('Cash runway: not burning, rated green.');
  expect(result.problems).toEqual([]);
});

describe('short exports and pace', () => {
  test('burn has no value where the time data begins over a week after the start', async () => {
    const first = whole.collection.coverage.time.spans[0].from;
    expect(first).toBe('2026-08-17');
    const result = await analyzeAgency({
      'budgets.csv': `${BUDGETS}Kestrel App B,,91500,2026-08-10,,\nLumora Audit F,,104000,2026-08-09,,\n`,
    });
    expect(result.kpi('project_burn_pct', 'Kestrel App B').value).toBeCloseTo(94.2445, 3);
    expect(result.kpi('project_burn_pct', 'Lumora Audit F').value).toBeNull();
    expect(result.kpi('projects_over_budget').value).toBeNull();
    expect(result.notes).toMatch(/lacks entries before August 17, 2026.*Budget burn \(Lumora Audit F\)/);
  });

  test('somebody with no entries for days has missing timesheets, and is not idle', async () => {
    const time = whole.collection.records.time.filter(
      ({ person, date }) => person !== 'Hiro Zhang' || date < '2026-12-01',
    );
    const result = await analyzeAgency(
      {},
      { collection: { ...whole.collection, records: { ...whole.collection.records, time } } },
    );
    expect(result.kpi('utilization_pct', 'Hiro Zhang').status).toBe('red');
    expect(result.flagged('missing_timesheets')).toEqual(['Hiro Zhang']);
    expect(result.flagged('underutilized')).not.toContain('Hiro Zhang');
  });

  test('an old time export makes nobody idle, and nobody late with timesheets', async () => {
    const result = await analyzeAgency({}, { date: '2026-12-29' });
    expect(result.kpi('utilization_pct').detail.partial).toContain('only part');
    expect(['missing_timesheets', 'underutilized', 'team_utilization'].flatMap(result.flagged)).toEqual([]);
  });

  test("a retainer's budget is monthly, and a project that ended over a month ago drops out", async () => {
    const rows = [
      'Oakmere Retainer C,,10000,2026-08-17,,Retainer',
      'Kestrel App B,,1,2026-08-17,2026-11-14,',
      'Lumora Audit F,,1,2026-08-17,2026-11-15,',
    ];
    const result = await analyzeAgency({ 'budgets.csv': `${BUDGETS}${rows.join('\n')}\n` });
    const december = whole.collection.records.time.filter(
      ({ project, billable, date }) =>
        project === 'Oakmere Retainer C' && billable && date >= '2026-12-01' && date < '2026-12-15',
    );
    expect(result.kpi('project_burn_pct', 'Oakmere Retainer C').value).toBeCloseTo(
      december.reduce((sum, { amount }) => sum + amount, 0) / 100,
      6,
    );
    expect(result.kpi('project_schedule_pct', 'Oakmere Retainer C').value).toBeCloseTo((14 / 31) * 100, 6);
    expect(result.kpi('project_burn_pct', 'Kestrel App B')).toBeUndefined();
    expect(result.flagged('project_over_budget')).toContain('Lumora Audit F');
  });

  test('burn well ahead of the schedule is flagged before the budget is gone', () => {
    expect(whole.flagged('project_pace')).toContain('Brightwater App G');
    expect(whole.flagged('project_pace')).not.toContain('Kestrel App B');
  });
});

describe('names', () => {
  test('one that matches nothing is in Data Quality with its hours or money, until it is confirmed', async () => {
    const changes = {
      'budgets.csv': (text) => text.replace('Kestrel App B', 'Kestrel Mobile'),
      'people.csv': (text) => text.replace('Hiro Zhang', 'Hiro Z.').replace('Noor Stone', 'NOOR  STONE'),
    };
    const apart = await analyzeAgency(changes);
    expect(apart.notes).toMatch(/Kestrel App B \([\d.,]+ hours, \$86,233\.75\)/);
    expect(apart.notes).toMatch(/Not in the people file.*: Hiro Zhang \([\d.,]+ hours\)\./);
    expect(apart.kpi('project_burn_pct', 'Kestrel Mobile').value).toBeNull();
    expect(apart.kpi('utilization_pct', 'NOOR STONE').value).toBe(60.5);

    const aliases = { project: [['kestrel app b', 'Kestrel Mobile']], person: [['hiro zhang', 'Hiro Z.']] };
    const joined = await analyzeAgency(changes, { aliases, before: { ...whole, date: '2026-12-14' } });
    const { value } = whole.kpi('project_burn_pct', 'Kestrel App B');
    expect(joined.kpi('project_burn_pct', 'Kestrel Mobile')).toMatchObject({ value, previous: value });
    expect(joined.notes).toBe('');
    expect(joined.flags.filter(({ isNew }) => isNew)).toEqual([]);
  });
});

test('with no status category, a resolution or a listed status makes an issue done', async () => {
  const rows = ['A-1,Review,Fixed', 'A-2,Closed,', 'A-3,Shipped,Unresolved', 'A-4,Open,'].map(
    (row) => `Task,${row},2026-12-01\n`,
  );
  const jira = { 'jira.csv': `Summary,Issue key,Status,Resolution,Due date\n${rows.join('')}` };
  expect((await analyzeAgency(jira)).kpi('issues_overdue').value).toBe(2);
  expect(
    (await analyzeAgency(jira, { settings: { doneStatuses: ['closed', 'shipped'] } })).kpi('issues_overdue').value,
  ).toBe(1);
});
