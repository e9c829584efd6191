import { type EmailSetup, type MailServer, mailAddress, readSmtpUrl, senderOf } from '../../../domain/channel-setup.js';
import { Fault } from '../../../domain/errors.js';
import { printable } from '../../../domain/report/tokens.js';
import { PrivateAddress } from '../../address-guard.js';
import type { Channel, SendResult } from '../channel.js';
import { compose } from './compose.js';
import { converse, type SmtpFailure } from './smtp.js';

const REPLY_LENGTH = 300;

export function emailChannel(setup: EmailSetup, timeoutMs: number): Channel {
  const server = readSmtpUrl(setup.url);
  if (!server) throw new Fault('invalid', "The mail server's address cannot be read. Connect email again.");
  const from = senderOf(setup);

  return {
    timeoutMs,
    async send(recipient, message): Promise<SendResult> {
      const to = mailAddress.safeParse(recipient).data;
      if (!to) return { outcome: 'refused', reason: 'The recipient is not one email address.' };
      const { raw, messageId } = await compose(from, to, message);
      const failure = await converse(server, timeoutMs, { from, to, raw });
      return failure ? readFailure(failure, server) : { outcome: 'sent', providerId: messageId };
    },
    async test(): ReturnType<Channel['test']> {
      const failure = await converse(server, timeoutMs);
      if (failure) return { ok: false, message: readFailure(failure, server).reason };
      return { ok: true, message: `${server.login ? 'Signed in' : 'Connected'} to ${server.hostname}.` };
    },
  };
}

function readFailure({ error, handedOver }: SmtpFailure, server: MailServer): Exclude<SendResult, { outcome: 'sent' }> {
  if (error instanceof PrivateAddress) return { outcome: 'refused', reason: error.message, endpoint: true };
  const { code, command = '', responseCode = 0 } = error;
  const detail = quotable(error.message, server);
  if (responseCode >= 400 && responseCode < 500) {
    return { outcome: 'retry', reason: `The mail server asked to try later. ${detail}` };
  }
  if (responseCode >= 500 || code === 'EAUTH') {
    // 530 asks for a sign-in, at whichever command.
    const endpoint = responseCode === 530 || !/^(RCPT TO|DATA)$/.test(command);
    return { outcome: 'refused', reason: `The mail server refused. ${detail}`, endpoint };
  }
  if (handedOver) return { outcome: 'unclear', reason: `The mail server did not confirm the message. ${detail}` };
  return { outcome: 'retry', reason: `The mail server could not be reached. ${detail}` };
}

/** A server may echo what it was sent, and a reason is shown, logged and audited. Other protocols' greetings stay out too. */
function quotable(text: string, { login }: MailServer): string {
  const encoded = login
    ? [`\0${login.user}\0${login.pass}`, login.pass].map((sent) => Buffer.from(sent).toString('base64'))
    : [];
  const secrets = login ? [...encoded, login.pass] : [];
  const hidden = secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
  const short = printable(hidden.replace(/\. response=(?!\d{3}).*/s, '')).slice(0, REPLY_LENGTH);
  return `${short.replace(/[^\s<]+@[^\s>]+/g, '[address]').replace(/[.\s]+$/, '')}.`;
}
