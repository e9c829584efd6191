import { expect, test } from 'vitest';
import { agencyFile, read, total } from '../../support/exports.js';

const statuses = ({ files }) => files.map(({ status }) => status);
const time = (...rows) =>
  `User,Start date,Duration\n${rows.map(([who, day, hours]) => `${who},2026-12-${day},${hours}\n`).join('')}`;
const jira = (...keys) => `Issue key,Status\n${keys.map((key) => `${key},Open\n`).join('')}`;
const pnl = (months, figures, exported, company = 'Pine') =>
  `Profit and Loss\n${company}\nAll Dates\n,${months}\nIncome\nSales,${figures}\nTotal for Income,${figures}\nNet Income,${figures}\n"Accrual Basis ${exported}, 2026 09:00 AM GMTZ"\n`;

test.each(['profit-and-loss', 'balance-sheet', 'ar-aging-detail', 'time', 'jira', 'people', 'time-off', 'budgets'])(
  'a second copy of %s adds nothing, and is named',
  async (name) => {
    const text = agencyFile(`${name}.csv`);
    const both = await read({ fresh: text, stale: [text, 24] });
    const { records, coverage } = await read({ fresh: text });
    expect([both.records, both.coverage]).toEqual([records, coverage]);
    expect(statuses(both)).toEqual(['used', 'superseded']);
    expect(both.notes).toEqual([{ source: 'stale', message: expect.stringContaining('overlaps fresh') }]);
  },
);

test('the report with the later footer supplies a month, unless it has only part of it', async () => {
  const { records, coverage } = await read({
    early: pnl('Aug 2026,Sep 2026,Oct 2026', '1,2,3', 'November 2'),
    late: [pnl('Sep 15 - Sep 30 2026,Oct 2026,Nov 2026', '20,30,40', 'December 2'), 48],
  });
  expect(records.ledger.map(({ amount }) => amount)).toEqual([1, 2, 30, 40]);
  expect(coverage.ledger.spans).toEqual([{ from: '2026-08-01', to: '2026-11-30' }]);
});

test("another company's report is set aside by name", async () => {
  const other = pnl('Jan 2026', '1', 'December 16', 'Oak Ltd');
  const { records, notes } = await read({
    other,
    pnl: agencyFile('profit-and-loss.csv'),
    balance: agencyFile('balance-sheet.csv'),
  });
  expect(records.ledger.some(({ file }) => file === 'other')).toBe(false);
  expect(notes).toEqual([{ source: 'other', message: expect.stringMatching(/"Oak Ltd".*"Harbor & Pine Studio"/) }]);
});

test("one aging is used: the detail, and the latest that is not after the run's date", async () => {
  const detail = (day) => agencyFile('ar-aging-detail.csv').replaceAll('December 15', `December ${day}`);
  const summary = 'Customer,CURRENT,1 - 30,31 - 60,61 - 90,91 AND OVER\nOak,1\nTOTAL,1\n';
  const collection = await read({ summary, older: detail(10), right: detail(14), future: detail(20) });
  expect(statuses(collection)).toEqual(['superseded', 'superseded', 'used', 'superseded']);
  expect(total(collection.records.receivable)).toBe(282259.52);
});

test('the newer time export supplies its dates, and copies made together go by their last entry', async () => {
  const { records, coverage } = await read({
    z: time(['Ada', 10, 1], ['Ada', 12, 2]),
    a: [time(['ada', 11, 10], ['Ada', 13, 20]), 0.01],
  });
  expect(records.time.map(({ hours }) => hours)).toEqual([10, 20, 1]);
  expect(coverage.time.spans).toEqual([{ from: '2026-12-10', to: '2026-12-13' }]);
});

test('time exports of different people both count', async () => {
  const { records, notes } = await read({ a: time(['Ada', 10, 1]), b: time(['Bo', 10, 2]) });
  expect([total(records.time, 'hours'), notes]).toEqual([3, []]);
});

test('Jira pages add up, and a newer export replaces the projects that it has', async () => {
  const { records } = await read({ a: jira('WEB-1'), b: jira('WEB-2'), old: [jira('WEB-1', 'WEB-9', 'APP-1'), 24] });
  expect(records.issue.map(({ key }) => key)).toEqual(['WEB-1', 'WEB-2', 'APP-1']);
});

test('the newer list supplies each name that it has', async () => {
  const { records } = await read({ fresh: 'Project,Budget\nSite,20\n', old: ['Project,Budget\nSITE,10\nApp,5\n', 24] });
  expect(records.budget.map(({ amount }) => amount)).toEqual([20, 5]);
});
