import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Section } from '../../ui/section.js';
import { STAGES } from '../autonomy/stages.js';
import { ChangeModels } from '../models/seat-models.js';
import { employeePath, teamPath } from '../organization/chart.js';
import { ReplaceButton } from './employment.js';
import type { TabProps } from './profile.js';

function Models({ employeeId }: { employeeId: string }): ReactElement {
  const models = useApi('GET /api/v1/models', {}).data?.items;
  const seat = useApi('GET /api/v1/model-assignments', {}).data?.items.find(
    ({ employee }) => employee.id === employeeId,
  );
  return (
    <>
      <dt>Model</dt>
      <dd className="row apart">
        {seat && (seat.reasoning.join(', then ') || <Link href="/models">None on the allowlist</Link>)}
        {seat && models && models.length > 0 && <ChangeModels seat={seat} models={models} look="quiet" />}
      </dd>
    </>
  );
}

export function SeatCard({ profile, configurable }: TabProps): ReactElement {
  const session = useSession();
  const { id, teamId, managed } = profile;
  const dial = useApi('GET /api/v1/employees/{id}/autonomy', { params: { id } }).data?.dial;
  return (
    <div className="card">
      <Section title="Seat">
        <dl className="facts seat-facts">
          <dt>Team</dt>
          <dd>
            <Link href={teamPath(teamId)}>{session.teams.find((team) => team.id === teamId)?.name}</Link>
          </dd>
          <dt>Autonomy</dt>
          <dd>{dial && <Link href={employeePath(profile, '/autonomy')}>{STAGES[dial].title}</Link>}</dd>
          {can(session, 'keys.assign', teamId) && <Models employeeId={id} />}
        </dl>
        <div className="row">
          {configurable && <ReplaceButton employee={profile} />}
          {can(session, 'managed_employee.configure') && !session.organization?.managed && (
            <ActionButton
              title="Only a platform admin may reconfigure a managed employee"
              action={() => api('PATCH /api/v1/employees/{id}', { params: { id }, body: { managed: !managed } })}
            >
              {managed ? 'Stop managing' : 'Mark as managed'}
            </ActionButton>
          )}
        </div>
      </Section>
    </div>
  );
}
