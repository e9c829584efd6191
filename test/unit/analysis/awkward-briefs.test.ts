import { expect, test } from 'vitest';
import { analyzeAgency } from '../../support/pure-analysis.js';

const whole = await analyzeAgency();

function withRecords(kind, change) {
  const { records } = whole.collection;
  return { ...whole.collection, records: { ...records, [kind]: change(records[kind]) } };
}

function withTimeUntil(to) {
  const collection = withRecords('time', (entries) => entries.filter(({ date }) => date <= to));
  const time = { ...collection.coverage.time, asOf: to, spans: [{ from: '2026-08-17', to }] };
  return { ...collection, coverage: { ...collection.coverage, time } };
}

test('a bank balance that holds while the books are open does not block the brief', async () => {
  const collection = withRecords('balance', (lines) => lines.map((line) => ({ ...line, amount: 300_000 })));
  const { report, problems } = await analyzeAgency({}, { collection, date: '2026-12-04' });
  expect(report).toContain('Cash runway: not burning (provisional), rated green.');
  expect(problems).toEqual([]);
});

test('credits that exceed the invoices do not block the brief', async () => {
  const collection = withRecords('receivable', (items) => items.filter(({ amount }) => amount < 0));
  const { report, problems } = await analyzeAgency({}, { collection });
  expect(report).toContain('| nothing owed | green |');
  expect(problems).toEqual([]);
});

test('a large credit does not turn an old debt green', async () => {
  const collection = withRecords('receivable', (items) =>
    items.map((item) => (item.type === 'Credit Memo' ? { ...item, amount: -900_000 } : item)),
  );
  const { kpi, notes } = await analyzeAgency({}, { collection });
  expect(kpi('ar_91_plus')).toMatchObject({ value: 8858.59, status: null });
  expect(notes).toContain('There is nothing to divide by: "Receivables" is negative.');
});

test('a healthy figure under a rating that open books hold down says why', async () => {
  const collection = withRecords('ledger', (lines) =>
    lines.filter(({ month, section }) => month !== '2026-08' || section !== 'income'),
  );
  const { report, problems } = await analyzeAgency({}, { collection, date: '2026-12-04' });
  expect(report).toContain(
    'Operating margin is 8.0% (provisional); the target is at least 10%. The earlier rating stands until the books close.',
  );
  expect(problems).toEqual([]);
});

test('a time export that stops early raises no alarm, clears no flag and is no news', async () => {
  expect(whole.flagged('underutilized')).not.toEqual([]);
  const { report, problems } = await analyzeAgency(
    {},
    { collection: withTimeUntil('2026-12-01'), date: '2026-12-16', before: whole },
  );
  expect(report).toMatch(/time well used\?\*\* Cannot say\. Utilization is [\d.]+% \(partial\)/);
  expect(report).not.toMatch(/Cleared:.*Room for more|Utilization (fell|for)/);
  expect(problems).toEqual([]);
});

test('with the books missing, no flag is not the same as nothing to escalate', async () => {
  const { report } = await analyzeAgency({
    'jira.csv': 'Issue key,Status,Due date\nWEB-1,To Do,2027-01-20\n',
    ...Object.fromEntries(
      ['profit-and-loss', 'balance-sheet', 'ar-aging-detail', 'time'].map((name) => [`${name}.csv`, null]),
    ),
  });
  expect(report).toContain('escalating?** Cannot say. No rule raised a flag.');
});

test('somebody who has left is not offered for new work', async () => {
  expect(whole.flagged('underutilized')).toContain('Priya Tanabe');
  const { kpi, flagged } = await analyzeAgency({
    'people.csv': (text) => text.replace('2024-07-19,', '2024-07-19,2026-12-14'),
  });
  expect(kpi('utilization_pct', 'Priya Tanabe').status).toBe('red');
  expect(flagged('underutilized')).not.toContain('Priya Tanabe');
});

test('somebody whom the time export leaves out is named, with their hours', async () => {
  const collection = withRecords('time', (entries) => entries.filter(({ person }) => person !== 'Priya Tanabe'));
  expect((await analyzeAgency({}, { collection })).notes).toContain(
    'no entry at all for Priya Tanabe (160 hours available)',
  );
  expect(whole.notes).not.toContain('no entry at all');
});

test('unbudgeted work from before a project began cannot be that project under another name', async () => {
  const { kpi } = await analyzeAgency({
    'budgets.csv': (text) => `${text}New Site,Lumora Logistics,9000,2026-12-10,2027-03-01\n`,
    'time.csv': (text) =>
      `${text}2026-09-01,Lumora Logistics,Old Job,Delivery,,1,Yes,Noor,Stone,175.00,175.00,United States Dollar - USD\n`,
  });
  expect(kpi('project_burn_pct', 'New Site').value).toBe(0);
});

test('an employee is not told of faults in files that it does not use', async () => {
  const changes = { 'profit-and-loss.csv': (text) => text.replace('3,694.78', '3,695.78') };
  expect((await analyzeAgency(changes)).notes).toContain('does not add up');
  expect((await analyzeAgency(changes, { employee: 'project-manager' })).notes).not.toContain('profit-and-loss');
});
