import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '../../../domain/calendar.js';
import { checkSource, querySource } from '../../../integrations/sources/read-source.js';
import {
  addAbsence,
  addBudget,
  addEntry,
  addPerson,
  addService,
  agencyInProductive,
} from '../../support/agency-trackers.js';
import { productiveAccount } from '../../support/fake-productive.js';
import { analyzeAgency } from '../../support/pure-analysis.js';
import { connectProductive, download, failureOf } from '../../support/trackers.js';

const WEEK = [8, 8, 8, 8, 8, 0, 0];

/** One person, and a budget of $10,000 with a service at $100 an hour. The window has 20 weekdays. */
async function studio(config = { notDelivery: ['nobody'] }) {
  const account = productiveAccount();
  const ada = addPerson(account, 'Ada Example', [['2026-01-05', null, WEEK, 31]]);
  const deal = addBudget(account, 'Website', 1_000_000);
  const service = addService(account, deal, 10_000);
  const productive = await connectProductive(account, config);
  const analyze = async (scope?, settings?) => {
    const analysis = await analyzeAgency(
      {},
      { collection: await productive.readAfresh(scope, { settings }), settings },
    );
    const value = (key: string, subject: string) => analysis.kpi(key, subject)?.value;
    return {
      ...analysis,
      burn: (name) => value('project_burn_pct', name),
      hours: (name) => Number(analysis.measures.get('available_hours').of(name)),
    };
  };
  return { ...productive, ada, deal, service, analyze };
}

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

test('a scope hides other projects and leaves utilization whole', async () => {
  const { account, ada, service, analyze } = await studio();
  addEntry(account, ada, service, '2026-12-01', 480);
  addEntry(account, ada, addService(account, addBudget(account, 'Secret', 100), 10_000), '2026-12-02', 480);
  const { collection, kpi } = await analyze({ projects: ['website'] });
  expect(JSON.stringify(collection)).not.toContain('Secret');
  expect(kpi('utilization_pct').value).toBe(10);
  expect((await analyze({ projects: ['Webiste'] })).notes).toContain('no project or client called Webiste');
});

test('what a restricted token cannot see is named, and never counted as zero', async () => {
  const { account, ada, deal, service, analyze } = await studio({ notDelivery: [] });
  addEntry(account, ada, service, '2026-12-01', 480);
  expect((await analyze()).notes).toContain('Everybody counts as delivery staff');

  account.edit('deals', deal, { worked_time: 6000 });
  const partly = await analyze();
  expect([partly.kpi('utilization_pct').value, partly.burn('Website')]).toEqual([null, null]);
  expect(partly.notes).toMatch(/states 100.* worked on Website, and shows the token only 8/);

  account.edit('deals', deal, { budget_total_default: undefined });
  expect((await analyze()).collection.coverage.budget).toBeUndefined();
});

test('budgets whose amounts are null, or that are all hidden, do not read as none over budget', async () => {
  const { account, deal, analyze } = await studio();
  account.edit('deals', deal, { budget_total_default: null });
  const blank = await analyze();
  account.remove('deals', deal);
  const none = await analyze();
  expect([blank, none].map(({ kpi }) => kpi('projects_over_budget').value)).toEqual([null, null]);
  expect(blank.notes).toContain('hides their amounts');
  expect(none.notes).toContain('no budget at all');
  expect(none.kpi('utilization_pct').value).toBeNull();
});

test('filters that have no effect change nothing', async () => {
  const { account, ada, service, options, read, readAfresh } = await studio();
  for (const date of ['2026-01-05', '2026-09-01', '2026-12-01', '2026-12-20']) {
    addEntry(account, ada, service, date, 60);
    addEntry(account, ada, null, date, 30, { billable_time: 0 });
    addAbsence(account, ada, date, date);
  }
  addBudget(account, 'A pitch', 100, { budget: false });
  addPerson(account, 'Client Contact', [['2026-01-05', null, WEEK, 31]], { hrm_type_id: 2 });
  const { records } = await read();
  options.ignoredFilters = ['after', 'before', 'deal_id', 'id', 'type', 'person_type', 'status', 'updated_at][gt_eq'];
  expect((await read()).records).toEqual(records);
  expect((await readAfresh()).records).toEqual(records);
});

test('failures are classed, and a read that breaks off gives and keeps nothing', async () => {
  const productive = await studio();
  const { account, ada, service, options, intercept, read, context, source, config } = productive;
  for (const day of [1, 2, 3]) addEntry(account, ada, service, `2026-12-0${day}`, 60);
  options.maxPageSize = 2;
  const failWith = (reply) => {
    intercept(({ path, given }) => (path.endsWith('time_entries') && given['page[after]'] ? reply : undefined));
    return failureOf(read());
  };
  expect(await failWith({ status: 429, headers: { 'X-RateLimit-Reset': '6' } })).toMatchObject({
    failure: 'passing',
    retryAfterMs: 6000,
  });
  expect(await failWith({ status: 503 })).toMatchObject({ failure: 'passing' });
  expect(await failWith({ body: { errors: [{ status: 'internal' }] } })).toMatchObject({ failure: 'refused' });
  expect((await failWith({ body: { data: [], links: { next: 'http://127.0.0.1:1/api/v2/x' } } })).message).toContain(
    'another host',
  );
  expect(context.link.state).toBeNull();

  intercept();
  expect(await checkSource(source(), context)).toEqual({ ok: true, message: 'Connected to Harbor & Pine Studio' });
  expect((await checkSource({ ...source(), config: { ...config, organizationId: '1' } }, context)).ok).toBe(false);
  options.token = 'replaced';
  expect(await failureOf(read())).toMatchObject({ failure: 'dead' });
});

test("ids may repeat across types, the organization's record is not asked for whole, and a leaver's token is dead", async () => {
  const { account, deal, read, calls, intercept } = await studio();
  const project = account.add('projects', { id: 7, name: 'App' });
  account.edit('deals', deal, { project, company: account.add('companies', { id: 7, name: 'Kestrel' }) });
  expect((await read()).records.budget).toMatchObject([{ project: 'App: Website', client: 'Kestrel' }]);
  // The whole record holds an invitation token.
  expect(calls[0].given['fields[organizations]']).toBe('name');
  intercept(() => ({ status: 403, body: { errors: [{ status: 'forbidden', code: 'no_person' }] } }));
  expect(await failureOf(read())).toMatchObject({ failure: 'dead' });
});

test('rows that come and go between pages lose or double no other', async () => {
  const { account, ada, service, options, intercept, readAfresh } = await studio();
  const ids = [1, 2, 3, 4, 5].map((day) => addEntry(account, ada, service, `2026-12-0${day}`, 60));
  options.maxPageSize = 2;
  intercept(({ given }) => void (given['page[after]'] && account.remove('time_entries', ids[0])));
  expect((await readAfresh()).records.time.map(({ date }) => date.at(-1))).toEqual(['1', '2', '3', '4', '5']);

  // A list without cursors is read by page number, where a deletion shifts the rest.
  const noCursors = ({ given }) =>
    'page[after]' in given ? { status: 400, body: { errors: [{ code: 'keyset_unsupported_sort' }] } } : undefined;
  intercept(noCursors);
  expect((await readAfresh()).records.time).toHaveLength(4);
  intercept((call) => (call.given['page[number]'] === '2' ? account.remove('time_entries', ids[1]) : noCursors(call)));
  expect(await failureOf(readAfresh())).toMatchObject({ failure: 'passing' });
});

test('attachments are read on request, and the token goes to the file host alone', async () => {
  const { attach, read, options, intercept } = await studio();
  const other = await connectProductive();
  const bytes = Buffer.from('%PDF-1.7');
  attach('sow.pdf', bytes);
  attach('moved.pdf', bytes, { url: `${other.origin}/attachments/files/1/original/moved.pdf` });
  attach('old.pdf', bytes, { created_at: '2025-01-01T09:00:00.000+01:00' });
  attach('deleted.pdf', bytes, { deleted_at: '2026-12-15T06:00:00.000+01:00' });
  expect((await read()).attachments).toBeUndefined();

  const { found } = (await read({ files: true })).attachments;
  expect(found.map(({ name }) => name)).toEqual(['sow.pdf', 'moved.pdf']);
  expect(await download(found[0])).toEqual(bytes);
  expect([(await failureOf(download(found[1]))).kind, other.calls]).toEqual(['invalid', []]);
  expect((await read({ files: true, projects: ['Website'] })).attachments).toBeUndefined();

  intercept(({ path }) => (path.endsWith('/attachments') ? { status: 403 } : undefined));
  const denied = await read({ files: true });
  expect([denied.notes.at(-1).source, denied.records.budget.length]).toEqual(['Productive attachments', 1]);
  options.token = 'new';
  expect((await failureOf(download(found[0]))).message).toContain('sign-in page');
});

test('a live query reads only what it needs', async () => {
  const { account, ada, service, source, context, calls } = await studio();
  for (const day of [1, 2, 3]) addEntry(account, ada, service, `2026-12-0${day}`, 60);
  const { records } = await querySource(source(), context, {
    kind: 'time',
    span: { from: '2026-12-02', to: '2026-12-02' },
  });
  expect(records).toMatchObject([{ person: 'Ada Example', project: 'Website', hours: 1, amount: 100 }]);
  calls.length = 0;
  await querySource(source(), context, { kind: 'budget' });
  expect(calls.map(({ path }) => path.split('/').at(-1))).toEqual(['organization_memberships', 'deals']);
});

test('after any creates, edits and deletes, an incremental read equals a full one', async () => {
  const { account, ada, service, read, readAfresh, context } = await studio();
  const change = fc.record({
    what: fc.constantFrom('create', 'create', 'edit', 'reject', 'delete'),
    pick: fc.nat(),
    age: fc.integer({ min: -2, max: 130 }),
  });
  const round = fc.record({ wait: fc.integer({ min: 0, max: 3 }), changes: fc.array(change, { maxLength: 5 }) });
  await fc.assert(
    fc.asyncProperty(fc.array(round, { minLength: 3, maxLength: 3 }), async (rounds) => {
      account.table('time_entries').clear();
      context.link.state = null;
      let date = '2026-12-01';
      account.now = '2026-11-01T12:00:00.000+01:00';
      for (const age of [1, 40, 60, 124, 126]) addEntry(account, ada, service, addDays(date, -age), 30);
      await read({}, date);
      for (const { wait, changes } of rounds) {
        account.now = `${date}T12:00:00.000+01:00`;
        for (const { what, pick, age } of changes) {
          const ids = [...account.table('time_entries').keys()];
          const [id, day] = [ids[pick % ids.length], addDays(date, -age)];
          if (what === 'create' || !id) addEntry(account, ada, service, day, 60);
          else if (what === 'delete') account.remove('time_entries', id);
          else account.edit('time_entries', id, what === 'edit' ? { date: day, time: pick % 500 } : { rejected: true });
        }
        date = addDays(date, wait);
        expect((await read({}, date)).records).toEqual((await readAfresh({}, { date })).records);
      }
    }),
    { seed: 7, numRuns: 8 },
  );
});
