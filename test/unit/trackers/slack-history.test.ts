import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSource, querySource } from '../../../integrations/sources/read-source.js';
import { channelsIn, configSchema } from '../../../integrations/sources/slack-history/settings.js';
import { connectSlackHistory, download, failureOf } from '../../support/trackers.js';

const AT = '2026-12-08T10:00Z';
const QUILLON = 'C0QUILLON';
const textsOf = ({ records }) => records.message.map(({ text }) => text);

test('members are ours, guests and other workspaces are the client, and notices are nobody', async () => {
  const { post, read, options } = await connectSlackHistory({ ourGuests: ['UHIRED'] });
  expect(await read()).toMatchObject({ records: { message: [] }, coverage: { message: { asOf: '2026-12-15' } } });

  options.pageSize = 2;
  const ts = post(QUILLON, AT, 'UGUEST', '<@USTAFF> <!here> Q&amp;A &lt;3 <https://x.example/?a=1|the brief>');
  for (const user of ['USTAFF', 'UCONNECT', 'UHIDDEN', 'UHIRED', 'UBOT']) post(QUILLON, AT, user, 'Hello');
  post(QUILLON, AT, 'USTAFF', 'By an app, in her name', { bot_id: 'B1' });
  post(QUILLON, AT, 'USTAFF', 'has joined', { subtype: 'channel_join' });
  expect((await read()).records.message).toMatchObject([
    {
      ...{ ours: false, from: 'Gail Guest', client: 'Quillon Foods', text: '@Noor Stone @here Q&A <3 the brief' },
      link: `https://harborpine.slack.example/archives/${QUILLON}/p${ts.replace('.', '')}`,
    },
    { ours: true, automatic: false },
    { ours: false },
    { ours: false, from: 'Somebody' },
    { ours: true },
    { automatic: true },
    { automatic: true },
  ]);
});

test("a deactivated guest's question is not taken for our reply, and an unseen author fails no read", async () => {
  for (const [ourGuests, ours] of [
    [[], false],
    [['UGONE'], true],
  ]) {
    const { post, read } = await connectSlackHistory({ ourGuests });
    for (const user of ['UGONE', 'UUNSEEN']) post(QUILLON, AT, user, 'Any news?');
    const { records, notes } = await read();
    expect(records.message).toMatchObject([{ from: 'Gil Gone', ours }, { ours: false }]);
    expect(notes).toMatchObject(ours ? [] : [{ message: expect.stringContaining('as clients: Gil Gone (UGONE)') }]);
  }
});

test('replies are found in their threads, old threads too, and none counts twice', async () => {
  const { post, read, options, source, context } = await connectSlackHistory();
  options.pageSize = 2;
  const thread_ts = post(QUILLON, '2026-10-01T10:00Z', 'UGUEST', 'Long ago');
  post(QUILLON, '2026-10-02T10:00Z', 'USTAFF', 'Long ago too', { thread_ts });
  post(QUILLON, AT, 'UGUEST', 'One', { thread_ts });
  post(QUILLON, AT, 'USTAFF', 'Two', { thread_ts, subtype: 'thread_broadcast' });
  post(QUILLON, '2026-12-09T10:00Z', 'UGUEST', 'Three', { thread_ts });
  post(QUILLON, '2026-12-16T10:00Z', 'USTAFF', 'After the run', { thread_ts });
  expect(textsOf(await read())).toEqual(['One', 'Two', 'Three']);
  const span = { from: '2026-12-09', to: '2026-12-09' };
  expect((await querySource(source(), context, { kind: 'message', span })).records).toMatchObject([
    { text: 'Three', link: expect.stringContaining(`?thread_ts=${thread_ts}`) },
  ]);
});

test('a quiet thread is not read again for a week', async () => {
  const { post, read, calls, channels } = await connectSlackHistory();
  const reply = post(QUILLON, AT, 'USTAFF', 'Draft', { thread_ts: post(QUILLON, AT, 'UGUEST', 'Question') });
  await read();
  channels.get(QUILLON).posts.get(reply).text = 'Edited';
  calls.length = 0;
  await read({}, '2026-12-21');
  expect(calls.filter(({ path }) => path.endsWith('replies'))).toEqual([]);
  expect(textsOf(await read({}, '2026-12-22'))).toEqual(['Question', 'Edited']);
});

test('after any posts, replies and deletions, an incremental read equals a full one', async () => {
  const { post, read, readAfresh, channels } = await connectSlackHistory();
  const { posts } = channels.get(QUILLON);
  const change = fc.tuple(fc.constantFrom('post', 'reply', 'reply', 'delete'), fc.nat());
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 4 }), async (changes) => {
      for (const [what, pick] of changes) {
        const { ts, thread_ts = ts } = [...posts.values()][pick % posts.size] ?? {};
        if (what === 'delete') posts.delete(ts);
        else post(QUILLON, AT, 'UGUEST', `${pick}`, what === 'reply' ? { thread_ts } : {});
      }
      expect((await read()).records).toEqual((await readAfresh()).records);
    }),
    { seed: 5, numRuns: 10 },
  );
});

test('an error inside a 200 never reads as a quiet channel', async () => {
  const { post, read, options, intercept, context } = await connectSlackHistory();
  for (const text of ['a', 'b', 'c']) post(QUILLON, AT, 'UGUEST', text);
  options.pageSize = 2;
  for (const [reply, expected] of [
    [{ body: { ok: false, error: 'token_revoked' } }, { failure: 'dead' }],
    [{ body: { ok: false, error: 'internal_error' } }, { failure: 'passing' }],
    [{ body: { ok: false, error: 'missing_scope' } }, { failure: 'refused' }],
    [{ body: { ok: false, messages: [] } }, { failure: 'refused' }],
    [{ body: { ok: true, messages: [], has_more: true } }, { failure: 'refused' }],
    [
      { status: 429, headers: { 'Retry-After': '60' } },
      { failure: 'passing', retryAfterMs: 60_000 },
    ],
  ]) {
    intercept(({ given }) => (given.cursor ? reply : undefined));
    expect(await failureOf(read())).toMatchObject(expected);
  }
  expect(context.link.state).toBeNull();

  const empty = { body: { ok: true, messages: [], has_more: true, response_metadata: { next_cursor: '9' } } };
  intercept(({ given }) => (given.oldest && !given.cursor ? empty : undefined));
  expect(textsOf(await read())).toEqual(['a', 'b', 'c']);
  options.token = 'xoxb-new';
  expect(await failureOf(read())).toMatchObject({ failure: 'dead' });
});

test('the health check names a channel that the app is not in, and a scope keeps to its clients', async () => {
  const { post, read, source, context } = await connectSlackHistory({ channels: 'C0QUILLON=Quillon, C0CLOSED=Other' });
  post(QUILLON, AT, 'UGUEST', 'Hello');
  expect((await checkSource(source(), context)).message).toContain('not_in_channel for C0CLOSED');
  expect(textsOf(await read({ clients: ['quillon'] }))).toEqual(['Hello']);
  expect((await failureOf(read({ clients: ['Quilon'] }))).message).toContain('no channel for Quilon');
});

test('channels are read as people type them, or refused', () => {
  expect(channelsIn('C0123ABCD=Acme, Inc. ;\n G0456EFGH : Bolt, COMPANY,')).toEqual([
    { id: 'C0123ABCD', client: 'Acme, Inc.' },
    { id: 'G0456EFGH', client: 'Bolt, COMPANY' },
  ]);
  for (const channels of [
    '',
    '#acme = Acme',
    'C0123ABCD = A, C0456EFGH',
    'C0123ABCD = A, #b = B',
    'C0123ABCD=A, C0123ABCD=B',
  ])
    expect(configSchema.safeParse({ channels }).success, channels).toBe(false);
});

test("files come from Slack's host alone, and a sign-in page is no file", async () => {
  const { post, upload, read, options, intercept } = await connectSlackHistory();
  const other = await connectSlackHistory();
  const bytes = Buffer.from('%PDF-1.7');
  const files = [upload('a.pdf', 'application/pdf', bytes), other.upload('b.pdf', 'application/pdf', bytes)];
  post(QUILLON, AT, 'UGUEST', '', { subtype: 'file_share', files: [...files, { id: 'F9', mode: 'tombstone' }] });
  const [own, outside, ...rest] = (await read()).attachments.found;
  expect([await download(own), rest]).toEqual([bytes, []]);
  expect(await failureOf(download(own, 7))).toMatchObject({ kind: 'invalid' });
  expect([(await failureOf(download(outside))).kind, other.calls]).toEqual(['invalid', []]);

  options.canReadFiles = false;
  expect(await failureOf(download(own))).toMatchObject({ kind: 'unavailable' });
  intercept(() => ({ status: 302, headers: { location: other.origin } }));
  expect([(await failureOf(download(own))).kind, other.calls]).toEqual(['unavailable', []]);
});
