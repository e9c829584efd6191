import type { TaskStatus, TaskType } from './tasks.js';

export interface Placement {
  status: TaskStatus;
  seat: { id: string; state: 'human' | 'open' | 'ai' } | null;
}

/** In these, the next move is the assignee's. */
export const ACTIVE_STATUSES: TaskStatus[] = ['assigned', 'in_progress'];

const isActive = ({ status }: Placement): boolean => ACTIVE_STATUSES.includes(status);
const isEmployee = ({ seat }: Placement): boolean => seat?.state === 'ai';

/** Where a task goes when it changes hands and nobody says where. Between people, work under way stays where it is. */
export function statusOnAssigning(before: Placement, seat: Placement['seat']): TaskStatus {
  const { status } = before;
  if (status === 'done' || seat?.id === before.seat?.id) return status;
  if (!seat) return status === 'assigned' || isEmployee(before) ? 'backlog' : status;
  return status === 'backlog' || isEmployee(before) || seat.state === 'ai' ? 'assigned' : status;
}

export interface Consequences {
  /** The former assignee's run and draft are dropped. */
  withdraws: boolean;
  starts: boolean;
  /** It goes back to whoever had finished with it. */
  returns: boolean;
}

/** What a person's move means for the assignee. */
export function consequencesOf(before: Placement, after: Placement): Consequences {
  const sameSeat = before.seat?.id === after.seat?.id;
  const goesOn = sameSeat && (before.status === after.status || (isActive(before) && isActive(after)));
  return {
    withdraws: !goesOn && isEmployee(before),
    starts: !goesOn && isEmployee(after) && isActive(after),
    returns: after.seat?.state === 'human' && isActive(after) && ['in_review', 'done'].includes(before.status),
  };
}

/** What an employee's work must be to finish a task of each type. It builds nothing, so it finishes no story. */
const FINISHED_BY: Partial<Record<TaskType, string[]>> = { spec: ['spec', 'removal'], story: [], test: ['test_plan'] };

/** Other work, such as a refinement or a review, leaves the task still to be done. */
export function finishes(actionType: string, taskType: TaskType): boolean {
  return FINISHED_BY[taskType]?.includes(actionType) ?? true;
}
