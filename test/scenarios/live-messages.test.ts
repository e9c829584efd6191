import { expect, test } from 'vitest';
import { conversationIn } from '../support/conversation.js';
import { pdf } from '../support/documents.js';
import { MAILBOX } from '../support/fake-gmail.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { connectGmail, connectSlackHistory } from '../support/trackers.js';
import { until } from '../support/until.js';

const { served } = officesForFile();

const ADA = 'ada@quillon.example';
const CONTACTS = 'Client,Email\nQuillon Foods,billing@quillon.example\n';
const delays = ({ metrics }) =>
  Object.fromEntries(
    metrics.flatMap(({ key, subject, value }) => (key === 'client_reply_delay' && subject ? [[subject, value]] : [])),
  );
const waiting = ({ flags }) => flags.filter(({ rule }) => rule === 'client_unanswered').map(({ subject }) => subject);

async function connectMessages(office, gmail, slack) {
  await office.connect(slack.connection);
  const { consentUrl } = await office.connect({
    ...gmail.connection,
    secret: { clientSecret: gmail.secret.clientSecret },
  });
  await office.ask('POST /sources/consents', gmail.consent(consentUrl));
  await office.upload('contacts.csv', CONTACTS);
}

test('a client left without a reply is flagged with its message, until a reply in either source', async () => {
  const [office, books, gmail, slack] = await Promise.all([
    openLiveOffice(served),
    quickBooksForTest(),
    connectGmail(),
    connectSlackHistory(),
  ]);
  await office.connect(books.connection());
  await connectMessages(office, gmail, slack);

  const order = { name: 'order.pdf', type: 'application/pdf', bytes: pdf(['Purchase order for the relaunch']) };
  const mail = gmail.receive('2026-12-08T12:00Z', ADA, { text: 'Have you seen our order?', files: [order] });
  const brief = slack.upload('brief.csv', 'text/csv', Buffer.from('Page,Change\nHome,Relaunch\n'));
  slack.post('C0KESTREL', '2026-12-14T12:00Z', 'UGUEST', 'Our brief', { subtype: 'file_share', files: [brief] });
  const first = await office.run();
  expect([delays(first), waiting(first)]).toEqual([{ 'Quillon Foods': 5, 'Kestrel Bikes': 1 }, ['Quillon Foods']]);
  const rows = await office.ask(`GET /runs/${first.runId}/measures/unanswered_for/rows?subject=Quillon%20Foods`);
  expect(rows.items).toMatchObject([
    { fields: { from: ADA, text: 'Have you seen our order?', link: expect.stringContaining(mail) } },
  ]);
  const search = `GET /employees/${(await office.employee()).id}/attachments/search?q=relaunch`;
  await until(async () => (await office.ask(search)).items.length === 2);

  // The reply may be in the source that cannot be read.
  slack.post('C0QUILLON', '2026-12-15T12:00Z', 'USTAFF', 'We have, and begin on Monday.');
  slack.intercept(() => ({ body: { ok: false, error: 'missing_scope' } }));
  const blind = await office.run('2026-12-16');
  expect([blind.status, delays(blind), waiting(blind)]).toEqual(['completed', {}, []]);
  expect(blind.notes).toMatch(/Slack history: It could not be read.*missing_scope/);

  slack.intercept();
  const answered = await office.run('2026-12-17');
  expect([delays(answered), waiting(answered)]).toEqual([{ 'Kestrel Bikes': 3 }, ['Kestrel Bikes']]);
});

test('"right now" reads every source of messages, since the reply may be in any', async () => {
  const [office, gmail, slack] = await Promise.all([openLiveOffice(served), connectGmail(), connectSlackHistory()]);
  await connectMessages(office, gmail, slack);
  gmail.receive(`${day(-14)}T12:00Z`, ADA, { text: 'Have you seen our order?' });
  slack.post('C0KESTREL', `${day(-7)}T12:00Z`, 'UGUEST', 'Where is our brief?');
  expect(waiting(await office.run(day())).sort()).toEqual(['Kestrel Bikes', 'Quillon Foods']);

  const { id } = await office.employee();
  const ask = async () =>
    (await conversationIn(office, id)('Which client has the highest reply delay right now?')).text;
  expect(await ask()).toMatch(/Quillon Foods.*from the source just now/s);
  slack.post('C0QUILLON', `${day(-1)}T12:00Z`, 'USTAFF', 'We have, and begin on Monday.');
  const answered = await ask();
  expect(answered).toMatch(/Kestrel Bikes.*from the source just now/s);
  expect(answered).not.toContain('Quillon');
  slack.intercept(() => ({ body: { ok: false, error: 'missing_scope' } }));
  expect(await ask()).toContain('Slack history could not be read just now');
});

test('a service account connects with its key as a one-line field holds it, and its mail is read', async () => {
  const [office, gmail] = await Promise.all([openLiveOffice(served), connectGmail()]);
  const { baseUrl, tokenUrl } = gmail.config;
  const key = JSON.stringify(JSON.parse(gmail.delegate()), null, 2).replaceAll('\n', '');
  await office.connect({ type: 'gmail_delegated', config: { baseUrl, tokenUrl, mailbox: MAILBOX }, secret: { key } });
  await office.upload('contacts.csv', CONTACTS);
  gmail.receive('2026-12-11T12:00Z', ADA);
  expect(delays(await office.run())).toEqual({ 'Quillon Foods': 2 });
});
