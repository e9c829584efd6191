import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays, DAY_MS } from '../../../domain/calendar.js';
import { wordsOf } from '../../../integrations/sources/jira/rich-text.js';
import { querySource, readSource } from '../../../integrations/sources/read-source.js';
import { agencyInJira } from '../../support/agency-trackers.js';
import { analyzeAgency } from '../../support/pure-analysis.js';
import { connectJira, download, failureOf } from '../../support/trackers.js';

const DONE = { status: 'Shipped', category: 'done' };
const keysOf = ({ records }) => records.issue.map(({ key }) => key);
const isSearch = ({ path }) => path.includes('/search');
const file = { id: '77', name: 'brief #1?.pdf', type: 'application/pdf', bytes: Buffer.from('%PDF-1.7') };

describe.each(['cloud', 'data_center'])('%s', (edition) => {
  test('the agency in Jira gives the issues of its export', async () => {
    const jira = await connectJira(agencyInJira(), edition);
    jira.options.pageSize = 50;
    const [live, exported] = [await analyzeAgency({}, { collection: await jira.read() }), await analyzeAgency()];
    const ofIssues = ({ metrics }) => metrics.filter(({ key }) => /^(issues|assignee)_/.test(key));
    expect([live.kpi('issues_overdue').value, live.kpi('issues_blocked').value]).toEqual([9, 8]);
    expect(ofIssues(live)).toEqual(ofIssues(exported));
    expect(live.collection.records.issue).toMatchObject(
      exported.collection.records.issue.map(({ file, line, ...issue }) => issue),
    );
  });

  test('an expired token never reads as no issues, whenever it expires', async () => {
    const { options, intercept, read, secret, context } = await connectJira([{}, {}, {}], edition);
    options.pageSize = 2;
    for (let call = 0; call < 5; call++) {
      let calls = 0;
      options.token = secret.token;
      intercept(() => void (calls++ === call && Object.assign(options, { token: 'new' })));
      const { failure } = await failureOf(read({ projects: [] }));
      expect(edition === 'cloud' || call === 0 ? ['dead'] : ['dead', 'passing']).toContain(failure);
    }
    expect(context.link.state).toBeNull();
  });

  test('a misspelt label is not a team with no issues, and one whose work is long done is', async () => {
    const { read } = await connectJira([{ ...DONE, labels: ['web'], updated: Date.parse('2020-01-01') }], edition);
    expect((await failureOf(read({ labels: ['web', 'wbe'] }))).message).toContain('no issue with the label wbe');
    expect((await read({ labels: ['web'] })).records.issue).toEqual([]);
  });

  test('issues that come and go between pages lose or double no other', async () => {
    const { options, intercept, issues, add, readAfresh } = await connectJira(Array(7).fill({}), edition);
    options.pageSize = 3;
    const [first, second, ...rest] = issues.keys();
    let searches = 0;
    intercept((call) => {
      if (!isSearch(call) || ++searches !== 2) return;
      for (const key of [first, second]) issues.delete(key);
      rest.push(add());
    });
    expect(keysOf(await readAfresh()).filter((key) => issues.has(key))).toEqual(rest);
  });

  test('attachments come from the site itself, under a cap', async () => {
    const { read, issues, options, siteUrl } = await connectJira([{ key: 'WEB-12', files: [file] }], edition);
    const [found] = (await read()).attachments.found;
    expect(found).toMatchObject({
      id: '77',
      declaredBytes: 8,
      foundIn: 'Jira issue WEB-12',
      link: `${siteUrl}/browse/WEB-12`,
    });
    expect(await download(found)).toEqual(file.bytes);
    expect(await failureOf(download(found, 7))).toMatchObject({ kind: 'invalid' });
    issues.clear();
    expect(await failureOf(download(found))).toMatchObject({ kind: 'not_found' });
    options.token = 'new';
    expect(await failureOf(download(found))).toMatchObject({ kind: 'unavailable' });
  });

  test('after any creates, edits and deletes, an incremental read equals a full one', async () => {
    const { add, edit, issues, options, read, readAfresh, context } = await connectJira([], edition);
    const scope = { labels: ['web'], doneDays: 4 };
    const edits = [
      DONE,
      { category: 'new' },
      { summary: 'Reworded' },
      { labels: [] },
      { labels: ['web'] },
      { flagged: true },
    ];
    const change = fc.tuple(fc.constantFrom('create', 'delete', 'reveal', ...edits), fc.nat());
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(change, { maxLength: 5 }), { minLength: 3, maxLength: 3 }), async (rounds) => {
        issues.clear();
        context.link.state = null;
        let date = '2026-12-01';
        options.now = Date.parse(date);
        for (const age of [0, 1, 3]) add({ ...DONE, labels: ['web'], updated: options.now - age * DAY_MS });
        await read(scope, date);
        for (const changes of rounds) {
          for (const [what, pick] of changes) {
            const key = [...issues.keys()][pick % issues.size];
            if (what === 'create' || !key) add({ labels: ['web'] });
            else if (what === 'delete') issues.delete(key);
            // As when the account is let into a project: an old issue appears, and no stamp moves.
            else if (what === 'reveal') add({ ...DONE, labels: ['web'], updated: options.now - 2 * DAY_MS });
            else edit(key, what);
          }
          date = addDays(date, 1);
          options.now = Date.parse(date);
          expect((await read(scope, date)).records).toEqual((await readAfresh(scope, { date })).records);
        }
      }),
      { seed: 11, numRuns: 8 },
    );
  });
});

test('an empty page with no warning header is caught by asking who is signed in', async () => {
  const { options, intercept, read } = await connectJira([{}]);
  intercept((call) => {
    if (!isSearch(call)) return;
    options.token = 'new';
    return { body: { issues: [], isLast: true } };
  });
  expect(await failureOf(read({ projects: ['WEB'] }))).toMatchObject({ failure: 'dead' });
});

test('an account that can browse nothing is not an agency with no issues', async () => {
  const { read } = await connectJira();
  expect((await failureOf(read())).message).toContain('no issues at all');
  expect((await failureOf(read({ projects: ['HR'] }))).message).toContain('no project HR');
  expect(await read({ projects: ['web'] })).toMatchObject({
    records: { issue: [] },
    coverage: { issue: { asOf: '2026-12-15' } },
  });
});

test('categories, flags, links and zones decide, not names', async () => {
  const { source, context, readAfresh, options } = await connectJira([
    {
      key: 'WEB-1',
      status: 'Done',
      category: 'indeterminate',
      flagged: true,
      created: Date.parse('2026-12-01T23:30Z'),
    },
    { key: 'WEB-2', status: 'Fertig', category: 'done', description: 'Two\nlines' },
    { key: 'WEB-3', status: 'Closed', category: 'undefined', blockers: ['WEB-1'] },
    { key: 'WEB-4', blockers: ['WEB-2'], blocks: ['WEB-1'] },
  ]);
  expect((await querySource(source(), context, { kind: 'issue' })).records).toMatchObject([
    { done: false, flagged: true, created: '2026-12-01', assignee: null },
    { done: true, flagged: false, description: 'Two lines' },
    { done: null, hasBlocker: true },
    { hasBlocker: false },
  ]);
  options.fields = [];
  const { records, coverage } = await readAfresh({}, { settings: { timeZone: 'Europe/Zagreb' } });
  expect([records.issue[0].created, coverage.issue.lacks]).toEqual(['2026-12-02', ['due', 'flagged']]);
});

test("a scope's text stays text in the query", async () => {
  const labels = ['a")OR(labels\\', 'x","web'];
  const { read } = await connectJira([
    { key: 'WEB-1', labels: ['web'] },
    { key: 'WEB-2', labels: [labels[0]] },
    { key: 'OPS-1', labels },
  ]);
  expect(keysOf(await read({ labels }))).toEqual(['WEB-2', 'OPS-1']);
  expect(keysOf(await read({ labels, projects: ['WEB'] }))).toEqual(['WEB-2']);
  expect((await failureOf(read({ projects: ['WEB") OR ("1'] }))).message).toContain('must be a project key');
});

test('a second read leaves unchanged finished issues where they are', async () => {
  const { read, calls, options } = await connectJira([
    ...Array(6).fill({ ...DONE, updated: Date.parse('2026-12-01') }),
    {},
  ]);
  options.pageSize = 2;
  const { records } = await read();
  calls.length = 0;
  expect((await read()).records).toEqual(records);
  expect(calls.filter(({ given }) => given.fields?.includes('summary'))).toHaveLength(1);
});

test('a page that fails, repeats or breaks off fails the read', async () => {
  const { options, intercept, read } = await connectJira([{}, {}, {}]);
  options.pageSize = 2;
  const failWith = (reply) => {
    intercept(({ given }) => (given.nextPageToken ? reply : undefined));
    return failureOf(read());
  };
  expect(await failWith({ status: 429, headers: { 'Retry-After': '30' } })).toMatchObject({
    failure: 'passing',
    retryAfterMs: 30_000,
  });
  const reset = new Date(Date.now() + 3_600_000).toISOString();
  expect((await failWith({ status: 429, headers: { 'X-RateLimit-Reset': reset } })).retryAfterMs).toBeGreaterThan(
    3_000_000,
  );
  expect((await failWith({ body: { issues: [], nextPageToken: 'again' } })).message).toContain('same page twice');
  for (const body of [{ errorMessages: ['Oops'] }, { issues: [], isLast: false }])
    expect((await failWith({ body })).failure).toBe('refused');
});

test('a token with scopes goes through its own address, for files too', async () => {
  const { config, context, origin, calls } = await connectJira([{ files: [file] }]);
  const scoped = { ...config, siteUrl: `${origin}/site`, apiUrl: `${origin}/ex/jira/c10ud` };
  const { attachments } = await readSource({ type: 'jira', config: scoped }, context);
  expect(await download(attachments.found[0])).toEqual(file.bytes);
  expect(calls.filter(({ path }) => !path.startsWith('/ex/jira/c10ud/'))).toEqual([]);
});

test('rich text gives its words at any depth', () => {
  let node = {
    type: 'paragraph',
    content: [
      { type: 'text', text: 'un' },
      { type: 'text', text: 'done' },
      { type: 'hardBreak' },
      { type: 'mention', attrs: { text: '@Ada' } },
    ],
  };
  for (let depth = 0; depth < 20_000; depth++) node = { type: 'panel', content: [node] };
  expect([wordsOf(node), wordsOf(null)]).toEqual(['undone @Ada', '']);
});
