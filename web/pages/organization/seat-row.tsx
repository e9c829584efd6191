import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { formatSpent } from '../../format/spend.js';
import { can, useSession } from '../../shell/session.js';
import { Status } from '../../ui/status.js';
import { STAGES } from '../autonomy/stages.js';
import { employeePath, hirePath, nameOfSeat, type Seat } from './chart.js';

function detailOf({ title, person, employee }: Seat): string {
  if (!employee) return person ? title : 'Open seat';
  const { name, dial, spend } = employee;
  const spent = spend && (spend.tokens > 0 ? `${formatSpent(spend)} in 30 days` : 'No spend in 30 days');
  return [name.startsWith(title) ? 'AI' : `AI ${title}`, STAGES[dial].title, spent].filter(Boolean).join(' · ');
}

/** `children` are further controls. */
export function SeatRow({
  teamId,
  seat,
  children,
}: {
  teamId: string;
  seat: Seat;
  children?: ReactNode;
}): ReactElement {
  const session = useSession();
  const { id, state, person, employee } = seat;
  const name = nameOfSeat(seat);
  return (
    <li>
      <span className={`monogram ${state}`} aria-hidden="true">
        {(employee ?? person)?.monogram}
      </span>
      <div>
        {employee ? <Link href={employeePath(employee)}>{name}</Link> : name}
        <small>{detailOf(seat)}</small>
        <div className="row">
          {employee?.pausedAt && <Status tone="neutral">Paused</Status>}
          {employee && employee.waiting > 0 && (
            <Link href={can(session, 'actions.approve', teamId) ? '/inbox' : '/actions'}>
              <Status tone="warning">{`${employee.waiting} waiting for approval`}</Status>
            </Link>
          )}
        </div>
      </div>
      {state === 'open' && can(session, 'employee.configure', teamId) && (
        <Link className="button" href={hirePath(teamId, id)}>
          Hire<span className="unseen"> for {name}</span>
        </Link>
      )}
      {children}
    </li>
  );
}
