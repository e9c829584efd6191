import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '../../../domain/calendar.js';
import { checkSource, querySource } from '../../../integrations/sources/read-source.js';
import { addAbsence, addBudget, addEntry, addPerson, addService } from '../../support/agency-trackers.js';
import { connectProductive, download, failureOf } from '../../support/trackers.js';
import { studio, WEEK } from './productive-studio.js';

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
