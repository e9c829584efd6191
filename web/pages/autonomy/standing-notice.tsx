import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../domain/report/words.js';
import type { Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Notice } from '../../ui/notice.js';
import { AutonomyLink } from './autonomy-link.js';

/** Says what keeps an employee's work from going out. */
export function StandingNotice({ employee: { id, name, teamId } }: { employee: Employee }): ReactNode {
  const decides = can(useSession(), 'actions.approve', teamId);
  const standing = useApi('GET /api/v1/employees/{id}/autonomy', { params: { id } }).data;
  if (!standing) return null;

  const { dial, degradedAt, types } = standing;
  const waiting = types.reduce((sum, { record }) => sum + record.held, 0);
  const link = <AutonomyLink employeeId={id} />;
  const review = (
    <Link className="button" href={decides ? '/inbox' : '/actions'}>
      {decides ? 'Review in the inbox' : 'See the activity'}
    </Link>
  );
  return (
    <>
      {dial === 'shadow' && (
        <Notice tone="neutral" actions={link}>
          {name} is in shadow: its work shows here, and it delivers nothing.
        </Notice>
      )}
      {degradedAt && (
        <Notice tone="warning" actions={link}>
          {name} has spent its error budget, so everything that it sends waits for a person.
        </Notice>
      )}
      {waiting > 0 && (
        <Notice tone="neutral" actions={review}>
          {counted(waiting, 'draft')} {waiting === 1 ? 'is' : 'are'} waiting for approval.
        </Notice>
      )}
    </>
  );
}
