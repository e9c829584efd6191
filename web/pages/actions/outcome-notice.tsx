import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { can, useSession } from '../../shell/session.js';
import { Notice } from '../../ui/notice.js';
import { AutonomyLink } from '../autonomy/autonomy-link.js';
import { type Action, outsideDeliveries } from './action-words.js';

function whyNotSent({ status, note, verdicts, decidedBy, task }: Action): string | undefined {
  const reasons = verdicts.at(-1)?.reasons.join(' ');
  const who = decidedBy?.name ?? 'A person';
  const said = note ? `: “${note}”` : '.';
  const causes: Partial<Record<Action['status'], string>> = {
    recorded: `${reasons} Once it is in training, ${task ? 'its work reaches the board' : 'its messages go out'} when you approve them.`,
    suppressed: reasons,
    rejected: `${who} rejected it${said}`,
    sent_back: `${who} sent it back for a new draft${said}`,
    expired: 'Nobody decided in time.',
    void: note ?? 'It no longer holds.',
  };
  return causes[status];
}

/** Says so at the top of a receipt, whenever the message has not reached everybody that it was for. */
export function OutcomeNotice({ action }: { action: Action }): ReactNode {
  const session = useSession();
  const sent = action.task ? 'carried out' : 'sent';
  if (action.status === 'held') {
    const decide = can(session, 'actions.approve', action.teamId) && (
      <Link className="button primary" href={`/inbox?item=${action.id}`}>
        Decide in the inbox
      </Link>
    );
    return (
      <Notice tone="neutral" title={`This has not been ${sent} yet`} actions={decide}>
        It waits for {action.approver?.name ?? 'an approver'}.
      </Notice>
    );
  }

  const cause = whyNotSent(action);
  if (cause) {
    const train = action.status === 'recorded' && <AutonomyLink employeeId={action.employee.id} />;
    return (
      <Notice tone="neutral" title={`This was not ${sent}`} actions={train}>
        {cause}
      </Notice>
    );
  }

  const deliveries = outsideDeliveries(action);
  const missed = deliveries.filter(({ status }) => ['not_sent', 'dead', 'cancelled'].includes(status));
  if (missed.length === 0) return null;
  return (
    <Notice tone="warning" title={`This was not ${sent}${missed.length < deliveries.length ? ' to everybody' : ''}`}>
      {[...new Set(missed.map(({ reason }) => reason))].join(' ')}
    </Notice>
  );
}
