import type { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { heldReplies, listenOnLoopback } from './held-replies.js';

export type SmtpReply =
  /** A 4xx or 5xx at RCPT TO, or at another stage. `data` is after the whole message. */
  | { code: number; at?: 'from' | 'to' | 'data'; text?: string }
  /** Takes the message, then waits for `release()` or for the client to go away. */
  | 'hold'
  /** Takes the message, then drops the connection. */
  | 'reset'
  /** Waits at RCPT TO, before there is a message. */
  | 'stall'
  | 'ok';

export interface ReceivedMail extends Email {
  /** The envelope's recipients. */
  recipients: string[];
  raw: string;
  /** By `performance.now()`. */
  receivedAt: number;
}

/** A real SMTP server on loopback, without TLS. Given a login, it demands it. */
export async function startMailbox(login?: { user: string; pass: string }) {
  const messages: ReceivedMail[] = [];
  const script: SmtpReply[] = [];
  const replies = new Map<string, SmtpReply>();
  const sockets = new Map<number | undefined, Socket>();
  const held = heldReplies();
  let standing = (): SmtpReply => 'ok';

  function refusal(sessionId: string, stage: string) {
    const reply = replies.get(sessionId);
    if (typeof reply !== 'object' || (reply.at ?? 'to') !== stage) return null;
    return Object.assign(new Error(reply.text ?? 'Not accepted'), { responseCode: reply.code });
  }

  function hold(port: number | undefined, reply: () => void) {
    sockets.get(port)?.once('close', held.hold(reply));
  }

  function drop() {
    for (const socket of sockets.values()) socket.destroy();
  }

  const server = new SMTPServer({
    authOptional: !login,
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onAuth({ username, password }, _session, done) {
      if (username === login?.user && password === login?.pass) return done(null, { user: username });
      return done(new Error(`No user ${username} with the password ${password}`));
    },
    onMailFrom(_address, { id }, done) {
      replies.set(id, script.shift() ?? standing());
      done(refusal(id, 'from'));
    },
    onRcptTo(_address, { id, remotePort }, done) {
      if (replies.get(id) === 'stall') hold(remotePort, done);
      else done(refusal(id, 'to'));
    },
    async onData(stream, { id, envelope, remotePort }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      const raw = await buffer(stream).catch(() => null);
      if (!raw || refusal(id, 'data')) return done(refusal(id, 'data'));
      messages.push({
        ...(await PostalMime.parse(raw)),
        recipients,
        raw: raw.toString(),
        receivedAt: performance.now(),
      });
      if (replies.get(id) === 'hold') hold(remotePort, done);
      else if (replies.get(id) === 'reset') sockets.get(remotePort)?.resetAndDestroy();
      else done();
    },
  });
  server.on('error', () => {}); // A client that is killed resets its connection.
  server.server.on('connection', (socket: Socket) => sockets.set(socket.remotePort, socket));
  const account = login ? `${encodeURIComponent(login.user)}:${encodeURIComponent(login.pass)}@` : '';
  const url = `smtp://${account}127.0.0.1:${await listenOnLoopback(server.server)}`;

  return {
    env: { SMTP_URL: url },
    setup: { channel: 'email' as const, url },
    /** What was accepted, oldest first. */
    messages,
    /** How many sends were begun. */
    attempts: () => replies.size,
    /** What becomes of the next sends, in order. */
    script: (...next: SmtpReply[]) => void script.push(...next),
    /** What becomes of a send once the script has run out. `'ok'` ends an outage. */
    always(reply: SmtpReply | (() => SmtpReply)) {
      standing = typeof reply === 'function' ? reply : () => reply;
    },
    /** How many clients are waiting for a held reply. */
    holding: held.count,
    release: held.release,
    /** Cuts every open connection. */
    drop,
    async close() {
      drop();
      await new Promise((resolve) => server.server.close(resolve));
    },
  };
}
