import type { ReactNode } from 'react';
import { api } from '../../data/api.js';
import { formatDay } from '../../format/dates.js';
import { Line } from '../../report/line.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Section } from '../../ui/section.js';
import { nameOf, type StandingFlag } from './standing-flags.js';

export function SnoozedFlags({ flags }: { flags: StandingFlag[] }): ReactNode {
  const session = useSession();
  if (flags.length === 0) return null;
  return (
    <Section title="Snoozed">
      <ul className="list">
        {flags.map((flag) => (
          <li key={flag.id} className="item">
            <div>
              <p className="soft">
                <Line text={flag.message} />
              </p>
              <small>
                Until {flag.snoozedUntil ? formatDay(flag.snoozedUntil) : 'it worsens'}
                {flag.assignee && ` · Assigned to ${flag.assignee.name}`}
              </small>
            </div>
            {can(session, 'actions.approve', flag.teamId) && (
              <ActionButton
                action={() => api('PATCH /api/v1/flags/{id}', { params: { id: flag.id }, body: { snooze: null } })}
              >
                Wake <span className="unseen">{nameOf(flag)}</span>
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
