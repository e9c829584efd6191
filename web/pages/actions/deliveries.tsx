import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { isUnaddressed } from '../../../domain/actions/proposal.js';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { type Action, CHANNEL_NAMES, type Delivery, deliveryWords } from './action-words.js';

function adviceOn({ status, channel, recipient }: Delivery): string {
  if (status === 'unknown' && channel === 'tool') return 'Look in that system first, or it may take effect twice.';
  if (status === 'unknown') return 'Ask the recipient before you send it again, or they may get it twice.';
  if (status !== 'not_sent') return '';
  return isUnaddressed(recipient)
    ? 'Once an owner adds one, later messages go there.'
    : 'Once an owner has connected it, send this again.';
}

function placeOf({ channel, recipient }: Delivery): string {
  if (channel === 'tool') return recipient;
  if (channel === 'board') return "The team's board";
  return channel === 'dashboard' ? 'The portal' : `${CHANNEL_NAMES[channel]} to ${recipient}`;
}

export function Deliveries({ action }: { action: Action }): ReactElement {
  const session = useSession();
  const decides = can(session, 'actions.approve', action.teamId);
  return (
    <Section title="Deliveries">
      <ul className="list deliveries">
        {action.deliveries.map((delivery) => {
          const { id, status, channel, recipient, reason, sentAt, providerId } = delivery;
          const { tone, word } = deliveryWords(delivery);
          const unaddressed = isUnaddressed(recipient);
          const resolve = (resolution: 'arrived' | 'send_again') => () =>
            api('POST /api/v1/deliveries/{id}/resolution', { params: { id }, body: { resolution } });
          return (
            <li key={id}>
              <p className="row apart">
                <span>{placeOf(delivery)}</span>
                <Status tone={tone}>{word}</Status>
              </p>
              {reason && <p className="soft">{`${reason} ${adviceOn(delivery)}`}</p>}
              {sentAt && <small>{formatInstant(sentAt, session.timeZone)}</small>}
              {providerId && (
                <details>
                  <summary>{channel === 'tool' ? 'What it made' : "The provider's message id"}</summary>
                  <code>{providerId}</code>
                </details>
              )}
              <div className="row">
                {status === 'not_sent' && can(session, 'organization.manage') && (
                  <Link className="button" href={unaddressed ? '/channels/recipients' : '/channels'}>
                    {unaddressed ? 'Add a recipient' : `Connect ${CHANNEL_NAMES[channel]}`}
                  </Link>
                )}
                {decides && status === 'unknown' && <ActionButton action={resolve('arrived')}>It arrived</ActionButton>}
                {decides && !unaddressed && ['not_sent', 'dead', 'unknown'].includes(status) && (
                  <ActionButton action={resolve('send_again')}>Send again</ActionButton>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
