import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../domain/report/words.js';
import { api, type RequestOf } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Notice } from '../../ui/notice.js';
import { CHANNEL_NAMES } from '../actions/action-words.js';
import type { DetailProps, InboxItem, Settled } from './inbox-item.js';

type Resolution = RequestOf<'POST /api/v1/deliveries/{id}/resolution'>['body']['resolution'];

const DONE: Record<Resolution, string> = {
  arrived: 'Marked as arrived',
  send_again: 'Queued again',
  discard: 'Discarded',
};

const MESSAGES = { slack: 'Slack messages', email: 'emails', webhook: 'webhook events' };

const DOUBTS = {
  message:
    'The message was handed over, and no answer came back. Cadre does not repeat it by itself, because the recipient might get it twice. Ask them, or look in the log of your provider.',
  call: 'The call was made, and no answer came back. Cadre does not repeat it by itself, because it might take effect twice. Look in that system to see whether it did.',
};

interface Props extends DetailProps {
  delivery: NonNullable<InboxItem['delivery']>;
}

/** A dead letter, or a send whose fate is unknown. */
export function DeliveryDetail({ delivery, gone, onSettled }: Props): ReactElement {
  const { timeZone } = useSession();
  const { id, actionId, status, channel, recipient, subject, reason, createdAt } = delivery;
  const unknown = status === 'unknown';
  const outlet = channel === 'slack' || channel === 'webhook' ? channel : 'email';
  const button = { disabled: gone, onDone: onSettled };

  const resolve = (resolution: Resolution) => async (): Promise<Settled> => {
    await api('POST /api/v1/deliveries/{id}/resolution', { params: { id }, body: { resolution } });
    return { text: `${DONE[resolution]}: ${subject}.`, actionId };
  };

  async function replay(): Promise<Settled> {
    const { replayed } = await api('POST /api/v1/dead-letters/replay', { body: { channel: outlet } });
    return { text: `Queued ${counted(replayed, 'message')} again.` };
  }

  return (
    <>
      <div className="row decisions">
        {unknown && (
          <ActionButton {...button} look="primary" aria-keyshortcuts="i" action={resolve('arrived')}>
            It arrived
          </ActionButton>
        )}
        <ActionButton
          {...button}
          look={unknown ? undefined : 'primary'}
          aria-keyshortcuts="g"
          action={resolve('send_again')}
        >
          Send again
        </ActionButton>
        <ActionButton {...button} look="danger" aria-keyshortcuts="x" action={resolve('discard')}>
          Discard
        </ActionButton>
        {!unknown && channel !== 'tool' && (
          <ActionButton {...button} look="quiet" action={replay}>
            Send all failed {MESSAGES[outlet]} again
          </ActionButton>
        )}
      </div>
      <Notice
        tone={unknown ? 'warning' : 'neutral'}
        title={unknown ? 'Cadre cannot tell whether this arrived' : 'This was not delivered'}
      >
        {unknown
          ? DOUBTS[channel === 'tool' ? 'call' : 'message']
          : 'Cadre has stopped trying. Fix the cause, then send it again.'}
      </Notice>
      <dl className="facts card">
        <dt>To</dt>
        <dd>
          {recipient} <small>{CHANNEL_NAMES[channel]}</small>
        </dd>
        <dt>Why</dt>
        <dd>{reason}</dd>
        <dt>Written</dt>
        <dd>{formatInstant(createdAt, timeZone)}</dd>
      </dl>
      {actionId && (
        <p>
          <Link href={`/actions/${actionId}`}>Read the message and its receipt</Link>
        </p>
      )}
    </>
  );
}
