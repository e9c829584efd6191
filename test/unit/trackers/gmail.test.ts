import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mailOf, sentSchema } from '../../../integrations/sources/gmail/mail.js';
import { checkSource, querySource, readSource } from '../../../integrations/sources/read-source.js';
import { gmailFailure, MAILBOX } from '../../support/fake-gmail.js';
import { liveContextOf } from '../../support/live-source.js';
import { connectGmail, download, failureOf } from '../../support/trackers.js';

const AT = '2026-12-08T10:00Z';
const ADA = 'ada@quillon.example';
const file = { name: 'po.pdf', type: 'application/pdf', bytes: Buffer.from([37, 80, 68, 70, 251, 255, 254]) };
const textsOf = ({ records }) => records.message.map(({ text }) => text);
const isGet = ({ path }) => /messages\/\w+$/.test(path);

test('a mail is dated by Gmail, and read to its addresses and its own words', async () => {
  const { receive, send, read, options } = await connectGmail();
  expect(await read()).toMatchObject({ records: { message: [] }, coverage: { message: { asOf: '2026-12-15' } } });

  options.pageSize = 2;
  const id = receive(AT, '"Lovelace, Ada <boss@harborpine.example>" <Ada@Quillon.example>', {
    text: `Q&A's <b>due</b>? On Mon, Dec 7, 2026 at 9:00 AM Noor <${MAILBOX}> wrote: Hello`,
  });
  send(AT, 'Team: a@one.example, b@two.example;', { headers: { CC: 'C <c@three.example>' } });
  receive(AT, 'noor@harborpine.example');
  receive(AT, `'Ada' via Accounts <team@harborpine.example>`, {
    headers: { 'X-Google-Group-Id': '7', 'X-Original-Sender': ADA, 'List-Id': 'team', Precedence: 'list' },
  });
  for (const labels of [['DRAFT'], [], ['SENT', 'TRASH'], ['SPAM']]) send(AT, ADA, { labels });

  expect((await read()).records.message).toMatchObject([
    {
      ...{ at: '2026-12-08T10:00:00.000Z', ours: false, from: ADA, subject: 'Hello', text: "Q&A's <b>due</b>?" },
      link: expect.stringContaining(`#all/${id}`),
    },
    { ours: true, to: 'a@one.example b@two.example c@three.example' },
    { ours: true },
    { ours: false, from: ADA, automatic: false },
  ]);
});

test('auto-replies, newsletters, bounces and invitations are automatic', async () => {
  const { receive, read } = await connectGmail();
  for (const headers of [
    { 'Auto-Submitted': 'no' },
    { 'auto-submitted': 'auto-replied' },
    { Precedence: 'bulk' },
    { 'X-Autoreply': 'yes' },
    { 'List-Unsubscribe': '<mailto:off@quillon.example>' },
    { 'Content-Type': 'multipart/report; report-type=delivery-status' },
    { Sender: 'Google Calendar <calendar-notification@google.com>' },
    { from: 'no-reply@quillon.example' },
  ])
    receive(AT, ADA, { headers });
  expect((await read()).records.message.map(({ automatic }) => automatic)).toEqual([false, ...Array(7).fill(true)]);
});

test("days begin at the organization's midnight, in a run and in a live query", async () => {
  const { receive, readAfresh, source, secret } = await connectGmail();
  for (const at of ['2026-12-07T10:59:59Z', '2026-12-07T11:00Z', '2026-12-15T10:59:59Z', '2026-12-15T11:00Z'])
    receive(at, ADA);
  const settings = { timeZone: 'Pacific/Auckland' };
  const { records } = await readAfresh({ days: 7 }, { settings });
  expect(records.message.map(({ date }) => date)).toEqual(['2026-12-08', '2026-12-15']);

  const context = liveContextOf(secret, { settings });
  const span = { from: '2026-12-07', to: '2026-12-07' };
  expect((await querySource(source(), context, { kind: 'message', span })).records).toHaveLength(1);
  expect(context.link.state).toBeNull();
});

test('labels keep other mail out, and the replies in', async () => {
  const { receive, send, read } = await connectGmail();
  receive(AT, ADA, { labels: ['Label_7'], text: 'Question' });
  receive(AT, 'bo@gmail.com', { labels: ['Label_7'], text: 'Another' });
  send(AT, 'cy@quillon.example', { text: 'Answer' });
  send(AT, 'doctor@gmail.com', { text: 'Private', files: [file] });
  receive(AT, 'sales@paper.example', { labels: ['Label_8'] });
  const clients = await read({ labels: ['clients'] });
  expect([textsOf(clients), clients.attachments.found]).toEqual([['Question', 'Another', 'Answer'], []]);
  expect((await failureOf(read({ labels: ['Cleints'] }))).message).toContain('no label called Cleints');
});

test('after any arrivals and deletions, an incremental read fetches only new mail and equals a full one', async () => {
  const { receive, mails, read, readAfresh, calls } = await connectGmail();
  const change = fc.tuple(fc.constantFrom('receive', 'receive', 'delete', 'trash'), fc.nat());
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 4 }), async (changes) => {
      for (const [what, pick] of changes) {
        const mail = [...mails.values()][pick % mails.size];
        if (what === 'receive' || !mail) receive(AT, ADA, { text: `${pick}` });
        else if (what === 'delete') mails.delete(mail.id);
        else mail.labels = ['TRASH'];
      }
      calls.length = 0;
      const { records } = await read();
      expect(calls.filter(isGet).length).toBeLessThanOrEqual(changes.length);
      expect(records).toEqual((await readAfresh()).records);
    }),
    { seed: 3, numRuns: 8 },
  );
});

test('a mail that is deleted after it was listed is no failure', async () => {
  const { receive, mails, read, intercept } = await connectGmail();
  const [gone] = [receive(AT, ADA), receive(AT, ADA, { text: 'Stays' })];
  intercept((call) => void (isGet(call) && mails.delete(gone)));
  expect(textsOf(await read())).toEqual(['Stays']);
});

test('an attachment keeps its id, and is fetched under a cap', async () => {
  const { receive, mails, read, readAfresh, calls } = await connectGmail();
  const [id] = [receive(AT, ADA, { files: [file] }), receive(AT, ADA)];
  const [found] = (await read()).attachments.found;
  expect(calls.filter(isGet).map(({ given }) => given.format)).toEqual(['metadata', 'full']);
  expect((await readAfresh()).attachments.found).toMatchObject([{ id: found.id, name: 'po.pdf', declaredBytes: 7 }]);
  expect(await download(found)).toEqual(file.bytes);
  expect(await failureOf(download(found, 6))).toMatchObject({ kind: 'invalid' });
  mails.delete(id);
  expect(await failureOf(download(found))).toMatchObject({ kind: 'not_found' });
});

test("a signature's logo is no attachment, and a pasted screenshot is one", () => {
  const headers = [{ name: 'content-disposition', value: 'inline' }];
  const image = (filename: string, size: number) => ({ filename, mimeType: 'image/png', headers, body: { size } });
  const payload = { parts: [{ parts: [image('logo.png', 4000), image('screen.png', 90_000)] }] };
  expect(mailOf(sentSchema.parse({ id: 'a1', internalDate: '0', payload })).files).toMatchObject([
    { name: 'screen.png' },
  ]);
});

test('failures are classed by their reason, and a read that breaks off keeps nothing', async () => {
  const { receive, options, intercept, read, context } = await connectGmail();
  for (const _ of [1, 2, 3]) receive(AT, ADA);
  options.pageSize = 2;
  for (const [reply, expected] of [
    [gmailFailure(403, 'userRateLimitExceeded'), { failure: 'passing', retryAfterMs: 10_000 }],
    [
      { status: 429, headers: { 'Retry-After': '40' } },
      { failure: 'passing', retryAfterMs: 40_000 },
    ],
    [gmailFailure(403, 'insufficientPermissions'), { failure: 'dead' }],
    [gmailFailure(403, 'accessNotConfigured'), { failure: 'refused' }],
    [gmailFailure(500, 'backendError'), { failure: 'passing' }],
    [{ ...gmailFailure(500, 'backendError'), status: 200 }, { failure: 'refused' }],
    [{ body: '<html>Proxy</html>' }, { failure: 'passing' }],
  ]) {
    intercept(({ given }) => (given.pageToken ? reply : undefined));
    expect(await failureOf(read())).toMatchObject(expected);
  }
  expect(context.link.state).toBeNull();
});

test('a mailbox past the quota is refused before any mail is fetched', async () => {
  const { intercept, read, calls } = await connectGmail();
  const messages = Array.from({ length: 4001 }, (_, index) => ({ id: `${index}` }));
  intercept(({ given: { q } }) => q && { body: { resultSizeEstimate: 0, ...(!q.includes('has:') && { messages }) } });
  expect((await failureOf(read())).message).toContain('4,001 new messages');
  expect(calls.filter(isGet)).toEqual([]);
});

test('an expired access token is renewed once, and a dead refresh token asks to reconnect', async () => {
  const { options, read, context, client, calls } = await connectGmail();
  await read();
  options.accessToken = 'expired';
  await read();
  expect(calls.filter(({ path }) => path === '/token')).toHaveLength(2);
  expect(context.link.secret.refreshToken).toBe(client.refreshToken);
  Object.assign(options, { accessToken: 'expired', revoked: true });
  expect(await failureOf(read())).toMatchObject({ failure: 'dead', message: expect.stringContaining('Reconnect') });
});

test('a service account reads the mailbox that it was let into', async () => {
  const {
    delegate,
    receive,
    config: { baseUrl, tokenUrl },
  } = await connectGmail();
  receive(AT, ADA);
  const context = liveContextOf({ key: delegate() });
  const source = (mailbox) => ({ type: 'gmail_delegated', config: { baseUrl, tokenUrl, mailbox } });
  expect((await readSource(source(MAILBOX), context)).records.message).toHaveLength(1);
  expect((await checkSource(source('ceo@harborpine.example'), context)).message).toContain('unauthorized_client');
});
