import { Readable } from 'node:stream';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import { isLoopback, type MailServer } from '../../../domain/channel-setup.js';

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

/**
 * Connects, signs in and, given a mail, sends it. Null means that all went well.
 * It drives the connection itself, because a transport can neither be stopped nor say how far it got.
 */
export function converse(server: MailServer, timeoutMs: number, mail?: Mail): Promise<SmtpFailure | null> {
  return new Promise((resolve) => {
    const connection = new SMTPConnection(connectionOptions(server));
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
