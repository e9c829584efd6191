import { expect, onTestFinished, test } from 'vitest';
import { type MailServer, readSmtpUrl } from '../../../domain/channel-setup.js';
import type { Message } from '../../../integrations/channels/channel.js';
import { connectionOptions } from '../../../integrations/channels/email/smtp.js';
import { openChannel } from '../../../integrations/channels/index.js';
import { type SmtpReply, startMailbox } from '../../support/mailbox.js';
import { until } from '../../support/until.js';

const body = 'Dear Zoë,\n\nInvoice *1042* for <b>€1,200</b> is overdue.\n.\nThank you\n';
const letter: Message = { key: 'k1', subject: 'Invoice 1042', body, format: 'letter', sender: 'Test Agency' };
const TO = 'billing@client.example';

async function connect(timeoutMs?: number, login?: { user: string; pass: string }) {
  const mailbox = await startMailbox(login);
  onTestFinished(mailbox.close);
  return { mailbox, channel: await openChannel(mailbox.setup, timeoutMs) };
}

test('a letter arrives as it was approved, with nothing added, under the same Message-ID each time', async () => {
  const { mailbox, channel } = await connect();
  const link = { url: 'https://cadre.example/actions/1', label: 'Open' };
  const first = await channel.send(TO, { ...letter, link, priority: 'high' });
  expect(first).toEqual({ outcome: 'sent', providerId: '<k1@localhost>' });
  expect(await channel.send(TO, letter)).toEqual(first);
  expect(mailbox.messages[0]).toMatchObject({
    recipients: [TO],
    from: { name: 'Test Agency', address: 'cadre@localhost' },
    subject: 'Invoice 1042',
    messageId: '<k1@localhost>',
    text: body,
  });
  expect(mailbox.messages[0]?.html).toBeUndefined();
});

test.each<[SmtpReply, object]>([
  [{ code: 451 }, { outcome: 'retry' }],
  [{ code: 421, at: 'from' }, { outcome: 'retry' }],
  [{ code: 452, at: 'data' }, { outcome: 'retry' }],
  [{ code: 550 }, { outcome: 'refused', endpoint: false }],
  [
    { code: 554, at: 'data' },
    { outcome: 'refused', endpoint: false },
  ],
  [
    { code: 553, at: 'from' },
    { outcome: 'refused', endpoint: true },
  ],
  ['reset', { outcome: 'unclear' }],
])('the reply %j is read rightly after one attempt', async (reply, expected) => {
  const { mailbox, channel } = await connect();
  mailbox.script(reply);
  expect(await channel.send(TO, letter)).toMatchObject(expected);
  expect(mailbox.attempts()).toBe(1);
});

test.concurrent.for([
  ['stall', 'retry', 0],
  ['hold', 'unclear', 1],
] as const)('at the deadline, a %s is %s and the socket is closed', async ([reply, outcome, taken], context) => {
  const mailbox = await startMailbox();
  context.onTestFinished(mailbox.close);
  mailbox.script(reply);
  const result = await (await openChannel(mailbox.setup, 2000)).send(TO, letter);
  expect(result).toMatchObject({ outcome, reason: expect.stringMatching('in time') });
  expect(mailbox.messages).toHaveLength(taken);
  await until(() => mailbox.holding() === 0);
});

test('a refused connection certainly sent nothing', async () => {
  const { mailbox, channel } = await connect();
  await mailbox.close();
  expect(await channel.send(TO, letter)).toMatchObject({ outcome: 'retry' });
  expect(await channel.test()).toMatchObject({ ok: false });
});

test.each([`${TO}, b@client.example`, `Zoë <${TO}>`, `${TO}\r\nRCPT TO:<b@client.example>`, ''])(
  '%j is not one recipient',
  async (recipient) => {
    const { mailbox, channel } = await connect();
    expect(await channel.send(recipient, letter)).toMatchObject({ outcome: 'refused' });
    expect(mailbox.attempts()).toBe(0);
  },
);

test('it signs in, sends from the account, and never repeats a password that the server echoes', async () => {
  const { mailbox, channel } = await connect(undefined, { user: 'ops@agency.example', pass: 'p/ss#w%rd?' });
  expect(await channel.test()).toEqual({ ok: true, message: 'Signed in to 127.0.0.1.' });
  expect(await channel.send(TO, letter)).toEqual({ outcome: 'sent', providerId: '<k1@agency.example>' });

  const wrong = await openChannel({ channel: 'email', url: mailbox.setup.url.replace('p%2F', 'hunter2') });
  const result = await wrong.send(TO, letter);
  expect(result).toMatchObject({ outcome: 'refused', endpoint: true, reason: expect.stringContaining('[secret]') });
  expect(JSON.stringify([result, await wrong.test()])).not.toMatch(/hunter2|ops@/);
});

test.each([
  ['smtp://u:p@mail.example', { port: 587, requireTLS: true, ignoreTLS: false }],
  ['smtp://u:p@mail.example:25?ignoreTLS=true&requireTLS=false', { requireTLS: true, ignoreTLS: false }],
  ['smtp://u:p@127.0.0.1.mail.example', { requireTLS: true }],
  ['smtps://u:p@mail.example', { port: 465, secure: true }],
  ['smtp://mail.example:25', { requireTLS: false, ignoreTLS: false }],
  ['smtp://u:p@[::1]:2525', { host: '::1', requireTLS: false }],
])('a password leaves the machine only under TLS: %s', (url, expected) => {
  expect(connectionOptions(readSmtpUrl(url) as MailServer)).toMatchObject(expected);
});

test.each([
  'smtp://ops:12/34@mail.example',
  'smtp://ops:1#2@mail.example',
  'smtp://ops:1?2@mail.example',
  'smtp://ops:5%@mail.example',
  'mail.example:25',
])('%s is refused rather than misread', (url) => expect(readSmtpUrl(url)).toBeNull());
