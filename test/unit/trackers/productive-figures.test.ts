import { expect, test } from 'vitest';
import {
  addAbsence,
  addBudget,
  addEntry,
  addPerson,
  addService,
  agencyInProductive,
} from '../../support/agency-trackers.js';
import { analyzeAgency } from '../../support/pure-analysis.js';
import { connectProductive } from '../../support/trackers.js';
import { studio, WEEK } from './productive-studio.js';

test('the agency in Productive gives the KPIs and flags of its exports', async () => {
  const productive = await connectProductive(agencyInProductive());
  const live = await analyzeAgency({}, { collection: await productive.read() });
  const exported = await analyzeAgency({
    'jira.csv': null,
    'profit-and-loss.csv': null,
    'balance-sheet.csv': null,
    'ar-aging-detail.csv': null,
  });
  expect(live.kpi('utilization_pct').value).toBeCloseTo(69.9147, 4);
  expect(live.metrics).toEqual(exported.metrics);
  expect(live.flags).toEqual(exported.flags);
  expect(live.notes).toEqual(exported.notes);

  const requests = productive.calls.splice(0).length;
  expect((await productive.read()).records).toEqual(live.collection.records);
  expect(productive.calls.length).toBeLessThan(requests * 0.7);
});

test('available hours follow schedules, holidays and absences, and take no day twice', async () => {
  const { account, ada, analyze } = await studio();
  account.add('holiday_calendars', { id: 31 });
  account.add('holiday_calendars', { id: 32 });
  account.add('holidays', { date: '2026-11-26', holiday_calendar: '31' });
  account.add('holidays', { date: '2026-12-08', holiday_calendar: '32' });
  addAbsence(account, ada, '2026-11-25', '2026-11-27');
  addAbsence(account, ada, '2026-11-02', '2026-11-17', {
    booking_method_id: 3,
    total_time: 5760,
    total_working_days: 12,
  });
  addAbsence(account, ada, '2026-12-01', '2026-12-01', {
    booking_method_id: 1,
    time: 240,
    total_time: 240,
    total_working_days: 1,
  });
  const remote = { event: account.add('events', { absence_type: 'remote_work' }) };
  for (const fields of [
    remote,
    { event: null },
    { approved: false },
    { rejected: true },
    { canceled: true },
    { draft: true },
  ])
    addAbsence(account, ada, '2026-12-09', '2026-12-10', fields);
  const bo = addPerson(account, 'Bo Short', [['2026-01-05', null, [8, 8, 0, 0, 0, 0, 0], 32]]);
  addAbsence(account, bo, '2026-12-02', '2026-12-04');
  addPerson(account, 'Cy Fortnight', [['2026-01-05', null, [8, 8, 8, 8, 8, 0, 0, 8, 8, 8, 8, 0, 0, 0], 99]]);
  addPerson(account, 'Di Changed', [
    ['2026-01-05', '2026-11-30', WEEK, 99],
    ['2026-12-01', null, [4, 4, 4, 4, 4, 0, 0], 99],
  ]);
  addPerson(account, 'Ed Left', [['2026-01-05', null, WEEK, 99]], { deactivated_at: '2026-11-20T01:00:00.000+02:00' });
  addPerson(account, 'Ada Example', [['2026-12-14', null, WEEK, 99]]);

  const { hours, kpi } = await analyze();
  const names = ['Ada Example', 'Bo Short', 'Cy Fortnight', 'Di Changed', 'Ed Left', 'Ada Example (2)'];
  expect(names.map(hours)).toEqual([160 - 24 - 8 - 4, 64 - 8, 144, 80 + 40, 24, 8]);
  expect(kpi('timesheet_gap_days', 'Bo Short').value).toBe(7);
  expect((await analyze({}, { timeOffCountsAsAvailable: true })).hours('Ada Example')).toBe(152);
});

test('burn is billable time at its selling price, whatever is approved or recognized', async () => {
  const { account, ada, deal, service, analyze } = await studio();
  const log = (on, time, fields?) => addEntry(account, ada, on, '2026-12-01', time, fields);
  log(service, 600, { approved: false, recognized_time: 0 });
  log(service, 60, { billable_time: 120 });
  log(service, 120, { billable_time: 60 });
  for (const fields of [{ rejected: true }, { draft: true }, { time: 0, billable_time: 0 }]) log(service, 600, fields);
  log(addService(account, deal, 10_000, { billing_type_id: 3 }), 600, { billable_time: 0 });
  log(addService(account, deal, 80_000, { unit_id: 3 }), 240);
  log(addService(account, deal, 10_000, { discount: '50.0', budget_total_default: 500_000 }), 120);
  log(
    addService(account, deal, 0, { unit_id: 2, quantity: '1.0', budget_total_default: 200_000, estimated_time: 600 }),
    60,
  );
  // From before the days that are read for everybody.
  account.edit('deals', deal, { date: '2026-03-01' });
  addEntry(account, ada, service, '2026-03-02', 60);

  const { burn, kpi } = await analyze();
  expect(burn('Website')).toBe((1000 + 200 + 100 + 400 + 100 + 200 + 100) / 100);
  expect(kpi('utilization_pct').value).toBe((19 / 160) * 100);

  log(addService(account, deal, 500_000, { name: 'Logo', unit_id: 2, quantity: '1.0' }), 60);
  const unpriced = await analyze();
  expect(unpriced.burn('Website')).toBeNull();
  expect(unpriced.notes).toContain('no price for an hour of Logo (Website)');
});

test("budgets are in the organization's currency, retainers are by period, and namesakes stay apart", async () => {
  const { account, ada, analyze } = await studio();
  const spend = (deal, date, hours) =>
    addEntry(account, ada, addService(account, deal, 10_000, { price: 9091 }), date, hours * 60);
  const company = account.add('companies', { name: 'Kestrel' });
  spend(addBudget(account, 'Website', 110_000, { company, currency: 'EUR', budget_total: 100_000 }), '2026-12-01', 11);
  const [monthly, quarterly] = [account.add('contracts', {}), account.add('contracts', {})];
  const period = (name, contract, date, end_date, total) =>
    addBudget(account, name, total, { contract, date, end_date });
  spend(period('Care', monthly, '2026-11-01', '2026-11-30', 100_000), '2026-11-20', 9);
  spend(period('Care', monthly, '2026-12-01', '2026-12-31', 200_000), '2026-12-02', 5);
  period('Care', monthly, '2027-01-01', '2027-01-31', 900_000);
  spend(period('Audit', quarterly, '2026-07-01', '2026-09-30', 100_000), '2026-09-01', 9);
  spend(period('Audit', quarterly, '2026-10-01', '2026-12-31', 100_000), '2026-10-20', 3);
  spend(addBudget(account, 'Old', 100, { closed_at: '2026-10-01T10:00:00.000+02:00' }), '2026-09-01', 9);
  spend(addBudget(account, 'Open-ended', 0), '2026-12-03', 1);
  addBudget(account, 'Phase 2', 100, { project: account.add('projects', { name: 'App' }) });
  addBudget(account, 'A pitch', 100, { budget: false });

  const { metrics } = await analyze();
  const burns = metrics.filter(({ key }) => key === 'project_burn_pct').map(({ subject, value }) => [subject, value]);
  expect(Object.fromEntries(burns)).toEqual({
    Website: 0,
    'Website (Kestrel)': 100,
    Care: 25,
    'Audit (2026-10-01)': 30,
    'App: Phase 2': 0,
  });
});
