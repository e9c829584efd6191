import { TOOL_ERROR } from '../../../domain/tools/use.js';
import type { ReplyOf } from '../../data/api.js';
import { POLL_MS } from '../../data/queries.js';
import type { Tone } from '../../ui/status.js';

export type Action = ReplyOf<'GET /api/v1/actions/{id}'>;
export type Delivery = Action['deliveries'][number];
export type Draft = Action['draft'];
export interface Worded {
  tone: Tone;
  word: string;
}

export const ACTION_STATUSES: Record<Action['status'], Worded> = {
  held: { tone: 'active', word: 'Waiting for approval' },
  approved: { tone: 'good', word: 'Approved' },
  granted: { tone: 'good', word: 'Went ahead' },
  rejected: { tone: 'bad', word: 'Rejected' },
  sent_back: { tone: 'warning', word: 'Sent back' },
  expired: { tone: 'warning', word: 'Expired' },
  void: { tone: 'neutral', word: 'Void' },
  recorded: { tone: 'neutral', word: 'Recorded in shadow' },
  suppressed: { tone: 'neutral', word: 'Suppressed' },
};

const DELIVERY_STATUSES: Record<Delivery['status'], Worded> = {
  dead: { tone: 'bad', word: 'Failed' },
  unknown: { tone: 'warning', word: 'May not have arrived' },
  not_sent: { tone: 'warning', word: 'Not sent' },
  pending: { tone: 'active', word: 'Queued' },
  sending: { tone: 'active', word: 'Sending' },
  held: { tone: 'neutral', word: 'Held' },
  sent: { tone: 'good', word: 'Sent' },
  cancelled: { tone: 'neutral', word: 'Cancelled' },
};

export const GATE_WORDS: Record<Action['verdicts'][number]['outcome'], Worded> = {
  run: { tone: 'good', word: 'Goes ahead' },
  notify: { tone: 'good', word: 'Goes ahead, with a notice' },
  hold: { tone: 'warning', word: 'Needs approval' },
  record: { tone: 'neutral', word: 'Recorded only' },
  suppress: { tone: 'neutral', word: 'Suppressed' },
  halt: { tone: 'bad', word: 'Halted' },
};

export const CHANNEL_NAMES: Record<Delivery['channel'], string> = {
  webhook: 'Webhook',
  slack: 'Slack',
  email: 'Email',
  dashboard: 'Portal',
  board: 'Board',
  tool: 'Tool',
};

/** Every reminder has the same subject, so its client names it. */
export function titleOf({ format, label, about, draft }: Action): string {
  return format === 'letter' && about ? `${label} to ${about}` : draft.subject;
}

export function outsideDeliveries({ deliveries }: Action): Delivery[] {
  return deliveries.filter(({ channel }) => channel !== 'dashboard');
}

/** Work on a task is posted, not sent. */
export function deliveryWords({ channel, status, reason }: Delivery): Worded {
  if (channel === 'tool' && status === 'sent')
    return reason === TOOL_ERROR ? { tone: 'warning', word: 'Reported an error' } : { tone: 'good', word: 'Called' };
  return channel === 'board' && status === 'sent' ? { tone: 'good', word: 'On the board' } : DELIVERY_STATUSES[status];
}

/** Of the delivery that most needs a person, which is the order of `DELIVERY_STATUSES`. */
export function deliveryOutcome(action: Action): Worded | undefined {
  const order = Object.keys(DELIVERY_STATUSES);
  const [first] = outsideDeliveries(action).sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  return first && deliveryWords(first);
}

/** A retry may be hours away, so only a first attempt is watched closely. */
export function pollWhileSending({ deliveries }: Action): number {
  const underWay = deliveries.some(({ status, reason }) => status === 'sending' || (status === 'pending' && !reason));
  return underWay ? POLL_MS.live : POLL_MS.calm;
}
