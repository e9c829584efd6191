import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useSession } from '../../shell/session.js';
import { autonomyPath } from './stages.js';

export function AutonomyLink({ employeeId }: { employeeId: string }): ReactNode {
  const employee = useSession().employees.find(({ id }) => id === employeeId);
  return (
    employee && (
      <Link className="button" href={autonomyPath(employee)}>
        See its autonomy
      </Link>
    )
  );
}
