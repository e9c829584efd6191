import type { ReactElement, ReactNode } from 'react';
import { isUnaddressed } from '../../../domain/actions/proposal.js';
import { TaskLink } from '../tasks/task-link.js';
import { type Action, CHANNEL_NAMES, outsideDeliveries } from './action-words.js';

interface Props {
  action: Action;
  subject: ReactNode;
  /** What an edit of work on a task would do, in place of what the draft would. */
  intent?: string | null;
  children: ReactNode;
}

/** The frame of a message, whether it is being read or edited. */
export function Envelope({ action, subject, intent, children }: Props): ReactElement {
  if (action.task) {
    return (
      <div className="envelope">
        <dl className="facts">
          <dt>Task</dt>
          <dd>
            <TaskLink task={action.task} />
          </dd>
          <dt>Action</dt>
          <dd className={action.risk === 'destructive' ? 'destructive' : undefined} aria-live="polite">
            {intent ?? action.intent ?? action.label}
          </dd>
        </dl>
        {children}
      </div>
    );
  }

  const recipients = outsideDeliveries(action);
  return (
    <div className="envelope">
      <dl className="facts">
        <dt>To</dt>
        <dd>
          {recipients.length === 0 && (action.deliveries.length > 0 ? 'The portal only' : 'Nobody')}
          {recipients.map(({ id, channel, recipient }) => (
            <div key={id}>
              {recipient} <small>{isUnaddressed(recipient) ? 'No address yet' : CHANNEL_NAMES[channel]}</small>
            </div>
          ))}
        </dd>
        <dt>Subject</dt>
        <dd>{subject}</dd>
      </dl>
      {children}
    </div>
  );
}
