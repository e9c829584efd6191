import type { TaskType } from '../../domain/board/tasks.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

export const MOST_TASKS_SHOWN = 5;

const UNFINISHED: Prisma.TaskWhereInput = {
  deletedAt: null,
  status: { not: 'done' },
};

export interface WaitingTasks {
  count: number;
  tasks: { id: string; number: number; title: string; version: number }[];
}

/** The types of which an unfinished task has no assignee. */
export async function waitingTypes({ db, organizationId }: Reader, teamId: string): Promise<TaskType[]> {
  const where = { organizationId, teamId, assigneeSeatId: null, ...UNFINISHED };
  return (await db.task.groupBy({ by: 'type', where })).map(({ type }) => type);
}

/** Each type of task that each of these seats has had. */
export async function typesTaken(
  { db, organizationId }: Reader,
  seatIds: string[],
): Promise<{ assigneeSeatId: string | null; type: TaskType }[]> {
  const where = { organizationId, assigneeSeatId: { in: seatIds }, deletedAt: null };
  const rows = await db.task.groupBy({ by: ['assigneeSeatId', 'type'], where });
  return rows;
}

/** The unassigned tasks of these types, and those that wait for an open seat. The oldest are shown. */
export async function listWaiting(
  { db, organizationId }: Reader,
  teamId: string,
  types: TaskType[],
  openSeatId: string | null,
): Promise<WaitingTasks> {
  const OR = [{ assigneeSeatId: null, type: { in: types } }, ...(openSeatId ? [{ assigneeSeatId: openSeatId }] : [])];
  const where = { organizationId, teamId, ...UNFINISHED, OR };
  const select = { id: true, number: true, title: true, version: true };
  return {
    count: await db.task.count({ where }),
    tasks: await db.task.findMany({ where, select, orderBy: { id: 'asc' }, take: MOST_TASKS_SHOWN }),
  };
}
