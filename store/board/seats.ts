import { ACTIVE_STATUSES } from '../../domain/board/moves.js';
import type { Change } from '../audit/change.js';
import { writeTask } from './rows.js';
import { engage, withdraw } from './task-runs.js';

/** Call with the boards locked, in the transaction that closed a seat or changed who sits in it. */
export async function seatChanged(change: Change, seatId: string): Promise<void> {
  const { db } = change;
  const former = { run: { employee: { seatId, leftAt: { not: null } } } };
  const { state, closedAt } = await db.seat.findUniqueOrThrow({ where: { id: seatId } });
  const tasks = await db.task.findMany({
    where: { assigneeSeatId: seatId, deletedAt: null, status: { not: 'done' } },
    include: { assignee: true, runs: { where: { settled: false }, include: { run: { include: { employee: true } } } } },
    orderBy: { id: 'asc' },
  });
  await withdraw(change, former, 'The employee has left its seat.');
  if (closedAt) await db.teamLink.updateMany({ where: { assigneeSeatId: seatId }, data: { assigneeSeatId: null } });

  for (const task of tasks) {
    const workers = task.runs.map(({ run }) => run.employee).filter((employee) => employee.seatId === seatId);
    // With its draft gone, a task that the former employee had in hand is to be begun again.
    const status = task.status !== 'backlog' && workers.some(({ leftAt }) => leftAt) ? 'assigned' : task.status;
    if (closedAt)
      await writeTask(change, task, { assigneeSeatId: null, status: status === 'assigned' ? 'backlog' : status }, null);
    else await writeTask(change, task, { status }, null);
    if (!closedAt && state === 'ai' && ACTIVE_STATUSES.includes(status) && workers.every(({ leftAt }) => leftAt))
      await engage(change, task, 'assigned', task.authorId);
  }
}
