import type { ReactNode } from 'react';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { ROLES, scopeTitle } from './roles.js';

export function Invitations(): ReactNode {
  const { timeZone } = useSession();
  const invitations = useList('GET /api/v1/invitations', {});
  if (!invitations.data?.length) return null;
  return (
    <Section title="Open invitations">
      <ul className="list">
        {invitations.data.map(({ id, email, role, scope, expiresAt }) => (
          <li key={id} className="item">
            <div>
              <h3>{email}</h3>
              <small>
                {ROLES[role].title} · {scopeTitle(scope)} · until {formatInstant(expiresAt, timeZone)}
              </small>
            </div>
            <ActionButton look="quiet" action={() => api('DELETE /api/v1/invitations/{id}', { params: { id } })}>
              Withdraw
            </ActionButton>
          </li>
        ))}
      </ul>
      <ShowMore list={invitations} />
    </Section>
  );
}
