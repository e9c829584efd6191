import { isIP } from 'node:net';
import { Readable } from 'node:stream';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import { isLoopback, type MailServer } from '../../../domain/channel-setup.js';
import { isGuarded, resolveAllowed } from '../../address-guard.js';

export interface Mail {
  from: string;
  to: string;
  raw: Buffer;
}

export interface SmtpFailure {
  error: Error & { code?: string | undefined; command?: string | undefined; responseCode?: number | undefined };
  /** The whole message had been written, so without a reply nobody knows whether the server took it. */
  handedOver: boolean;
}

/** A password leaves this machine only under TLS. On loopback, a relay's self-signed certificate is no obstacle. */
export function connectionOptions({ hostname, port, secure, login }: MailServer): SMTPConnection['options'] {
  const local = isLoopback(hostname);
  const host = hostname.replace(/^\[|\]$/g, '');
  return { host, port, secure, ignoreTLS: local, requireTLS: !local && login !== null, socketCloseTimeout: 0 };
}

/** To the address that was checked, with the certificate of the name. */
async function pinned(server: MailServer): Promise<SMTPConnection['options']> {
  const options = connectionOptions(server);
  if (!isGuarded(true)) return options;
  const host = `${options.host}`.toLowerCase();
  const found = await resolveAllowed({ host, port: server.port }, true);
  const chosen = found.find(({ family }) => family === 4) ?? found[0];
  return { ...options, host: chosen?.address, ...(!isIP(host) && { servername: host }) };
}

/** Connects, signs in and, given a mail, sends it. Null means that all went well. */
export function converse(server: MailServer, timeoutMs: number, mail?: Mail): Promise<SmtpFailure | null> {
  return pinned(server).then(
    (options) => drive(new SMTPConnection(options), server, timeoutMs, mail),
    (error: Error) => ({ error, handedOver: false }),
  );
}

/** It drives the connection itself, because a transport can neither be stopped nor say how far it got. */
function drive(
  connection: SMTPConnection,
  server: MailServer,
  timeoutMs: number,
  mail?: Mail,
): Promise<SmtpFailure | null> {
  return new Promise((resolve) => {
    let handedOver = false;
    const fail = (error: Error): void => {
      resolve({ error, handedOver });
      connection.close();
    };
    const then = (next: () => void) => (error?: Error | null) => (error ? fail(error) : next());

    const deadline = setTimeout(() => fail(new Error('It did not answer in time')), timeoutMs);
    connection.on('error', fail).once('end', () => {
      clearTimeout(deadline);
      // Later, so that the error which ended the connection is the one that is reported.
      setImmediate(fail, new Error('It closed the connection'));
    });

    function finish(): void {
      resolve(null);
      connection.quit();
    }
    function send(): void {
      if (!mail) {
        finish();
        return;
      }
      const content = Readable.from([mail.raw]).once('end', () => {
        handedOver = true;
      });
      connection.send({ from: mail.from, to: [mail.to] }, content, then(finish));
    }
    connection.connect(then(() => (server.login ? connection.login({ ...server.login }, then(send)) : send())));
  });
}
