import type { FactAddress } from '../../domain/report/markdown.js';
import type { Priority } from '../../domain/results.js';
import type { Card } from '../../domain/slack/cards.js';

export interface Message {
  /** The delivery's id. It travels with the message, so that a lookup can find it. */
  key: string;
  /** One line of plain text. */
  subject: string;
  body: string;
  /**
   * `markdown` is for colleagues, and `answer` is the same as a turn in a conversation, with no heading.
   * `letter` is plain text for a client, sent as it was approved and with nothing added.
   */
  format: 'markdown' | 'answer' | 'letter';
  /** The organization's name, or for colleagues the employee's. */
  sender: string;
  priority?: Priority | undefined;
  /** The portal's page for it, where the portal's address is known. */
  link?: { url: string; label: string } | undefined;
  /** Where a figure's rows are in the portal. */
  figureUrl?: ((address: FactAddress) => string) | undefined;
  /** What can be decided from it, where the channel has buttons. */
  card?: Card | undefined;
}

export interface Arrival {
  outcome: 'sent';
  providerId: string | null;
  /** What a tool answered, and what its receipt says of that. */
  result?: string;
  remark?: string;
}

export type SendResult =
  | Arrival
  /** It did not go, and will not until somebody changes something. `endpoint` blames the connection, not this message. */
  | { outcome: 'refused'; reason: string; endpoint?: boolean }
  /** It certainly did not go, and may next time. */
  | { outcome: 'retry'; reason: string; retryAfterMs?: number }
  /** It may have gone. */
  | { outcome: 'unclear'; reason: string };

export type Lookup = Arrival | { outcome: 'absent' } | { outcome: 'unknown'; reason: string };

/** All that a delivery needs. */
export type Carrier = Omit<Channel, 'test'>;

/** A way to reach people. It never retries, and never throws for what the provider does. */
export interface Channel {
  /** The longest that `send` can take. After it, the request is abandoned and its connection closed. */
  timeoutMs: number;
  /** What must be done before each send, outside its lease. A Fault says why it could not be. */
  prepare?(): Promise<void>;
  send(recipient: string, message: Message): Promise<SendResult>;
  /** Whether a send that began at `since` arrived. Absent where the provider cannot be asked. */
  find?(recipient: string, key: string, since: Date): Promise<Lookup>;
  close?(): Promise<void>;
  /** Proves the credentials without sending anything. */
  test(): Promise<{ ok: boolean; message: string }>;
}
