import { describe, expect, test } from 'vitest';
import { EXPORT_TEMPLATES } from '../../../integrations/sources/exports/templates.js';
import { agencyFile, read, recordsOf, refusalOf, rowsOf } from '../../support/exports.js';

const time = agencyFile('time.csv');
const HARVEST = 'Date,Project,Hours,Billable?,First Name,Last Name,Billable Amount\n';
const ENTRY = '2026-12-01,Site,1.50,Yes,Ada,Ng,150.00\n';

describe('time entries', () => {
  test('keep the physical line on which each starts, all through a long file', async () => {
    const { records, coverage } = await read({ time });
    const starts = time.split('\n').flatMap((line, index) => (/^\d{4}-\d\d-\d\d,/.test(line) ? [index + 1] : []));
    expect(records.time.map(({ line }) => line)).toEqual(starts);
    expect(starts).toHaveLength(rowsOf(time).length - 1);
    expect(coverage.time).toEqual({
      sources: ['time'],
      asOf: '2026-12-15',
      spans: [{ from: '2026-08-17', to: '2026-12-15' }],
      lacks: [],
    });
  });

  test('that are identical all count, and only billable ones have an amount', async () => {
    const entries = await recordsOf(HARVEST + ENTRY + ENTRY + ENTRY.replace('Yes', 'No') + ENTRY.replace('150.00', ''));
    expect(entries.map(({ amount }) => amount)).toEqual([150, 150, 0, null]);
  });

  test('from Clockify trust the clock over the decimal, and are priced by rate', async () => {
    const text =
      'User,Start Date,Duration (decimal),Duration (h),Billable,Billable Rate (EUR)\nAda,2026-12-01,0.00,01:20:00,Yes,100.00\n';
    expect(await recordsOf(text)).toMatchObject([{ hours: 4 / 3, amount: 133.33, currency: 'EUR' }]);
  });

  test('say which columns they lack', async () => {
    const { records, coverage } = await read({ toggl: 'User,Start date,Duration\nAda,2026-12-01,26:30:00\n' });
    expect(records.time).toMatchObject([{ hours: 26.5, billable: null, amount: null, project: null }]);
    expect(coverage.time.lacks).toEqual(['billable', 'amount', 'project']);
  });

  test('of an unknown tracker show their columns, and are read once mapped', async () => {
    const text = 'My report\nDay,Who,Worked,Billed\n2026-12-01,Ada,90,60\n';
    const { files, notes } = await read({ text });
    expect(files).toMatchObject([{ status: 'skipped', layout: null, columns: ['Day', 'Who', 'Worked', 'Billed'] }]);
    expect(notes[0].message).toContain('timeMappings');
    const columns = { date: 'day', person: 'Who', duration: 'Worked', billableDuration: 'Billed' };
    expect(await recordsOf(text, { timeMappings: [{ name: 'Productive', unit: 'minutes', columns }] })).toMatchObject([
      { hours: 1, billable: true },
      { hours: 0.5, billable: false },
    ]);
  });

  test('may end in a correct total and a footer', async () => {
    expect(await recordsOf(`${HARVEST}${ENTRY}${ENTRY}Total,,3.00,,,,300.00\nGenerated on 2026-12-15\n`)).toHaveLength(
      2,
    );
  });

  test.each([
    ['Total,,9.00,,,,300.00\n', 'Row 4: the total of Hours is 9.00, but the rows add up to 3.00'],
    [`Total,,3.00\n${ENTRY}`, 'Row 4: a total has more rows below it'],
    ['2026-12-01,Site,1.50,Yes,Ada,N', 'Row 4: the file is cut short'],
    ['2026-12-01,Site,1.50,Yes,Ada,Ng,15', 'Row 4: the file is cut short'],
    ['2026-12-01,"Site\nand', 'Row 4: a quote is not closed'],
    [ENTRY.replace('Site', 'Site, new'), 'Row 4: it has 8 cells under 7 titles'],
    [ENTRY.replace('1.50', 'n/a'), 'Row 4: "n/a" under Hours'],
    [ENTRY.replace('1.50', ''), 'Row 4: Hours is empty'],
    [ENTRY.replace('1.50', '1e9'), 'Row 4: "1e9" under Hours'],
    [ENTRY.replace('150.00', '1e400'), 'Row 4: "1e400" under Billable Amount'],
    [ENTRY.replace('Yes', 'maybe'), 'Row 4: "maybe" under Billable? is not Yes or No'],
    [ENTRY.replace('12-01', '02-30'), 'Row 4: "2026-02-30" under Date is not a date'],
  ])('are not used when they end in %j', async (end, message) => {
    expect(await refusalOf(HARVEST + ENTRY + ENTRY + end)).toContain(message);
  });
});

describe('Jira issues', () => {
  const done = async (column, ...values) =>
    (
      await recordsOf(`Issue key,Status,${column}\n${values.map((value, n) => `WEB-${n},Shipped,${value}\n`).join('')}`)
    ).map(({ done }) => done);

  test('are done by category, else by resolution, else unknown', async () => {
    expect(await done('Status Category,Resolution', 'Done,', 'In Progress,Fixed')).toEqual([true, false]);
    expect(await done('Resolution', "Won't Do", 'Unresolved', '')).toEqual([true, null, null]);
    expect(await done('Priority', 'High')).toEqual([null]);
  });

  test("are as of the file's day in the organization's zone", async () => {
    const { coverage, records } = await read({ jira: agencyFile('jira.csv') }, { timeZone: 'America/New_York' });
    expect(coverage.issue).toMatchObject({ asOf: '2026-12-14', lacks: [] });
    const open = records.issue.filter(({ done }) => !done);
    expect(open.filter(({ due }) => due && due < '2026-12-15')).toHaveLength(9);
    expect(open.filter(({ flagged, status }) => flagged || status === 'Blocked')).toHaveLength(8);
  });
});

describe('lists', () => {
  test('take a retainer from a column, never from a name', async () => {
    const budgets = await recordsOf(`${EXPORT_TEMPLATES.budgets}Oak Retainer,Oak,10\nCare,Oak,20,,,Retainer,eur\n`);
    expect(budgets).toMatchObject([
      { monthly: false, currency: null },
      { monthly: true, currency: 'EUR' },
    ]);
  });

  test('allow a person to leave and return, but not to be two things at once', async () => {
    const people = (start) => `${EXPORT_TEMPLATES.people}Ada,,40,Yes,2025-01-01,2025-06-30\nada,,20,Yes,${start},\n`;
    expect(await recordsOf(people('2025-07-01'))).toHaveLength(2);
    expect(await refusalOf(people('2025-06-30'))).toContain('Rows 2 and 3 say different things about "ada"');
  });

  test('count a repeated budget once, and say so', async () => {
    const { records, notes } = await read({ budgets: 'Project,Budget\nSite,10\nSite,10\n' });
    expect([records.budget.length, notes[0].message]).toEqual([1, expect.stringContaining('Row 3 repeats row 2')]);
  });

  test('name a column that is missing', async () => {
    expect(await refusalOf('Name,Email,Delivery,Start date\nAda,,Yes,\n')).toContain('It has no Weekly hours column');
  });

  test('are recognized when blank, and then only time off and contacts count as known', async () => {
    const { files } = await read(EXPORT_TEMPLATES);
    expect(files.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
      'capacity skipped',
      'time_off used',
      'budget skipped',
      'contact used',
    ]);
  });

  test('give each client one address a row', async () => {
    expect(await recordsOf('Email,Client\nap@oak.example,Oak\n')).toEqual([{ client: 'Oak', email: 'ap@oak.example' }]);
    expect(await refusalOf('Client,Email\nOak,a@oak.example b@oak.example\n')).toContain('is not one email address');
  });
});
