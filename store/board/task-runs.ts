import { Fault } from '../../domain/errors.js';
import { resolveAlerts } from '../actions/alerts.js';
import { voidActions } from '../actions/states.js';
import type { Change } from '../audit/change.js';
import { getEmployee } from '../employees.js';
import type { Prisma, TaskRun } from '../generated/client.js';
import { openAgentRun } from '../runs/open-agent-run.js';
import { closeRevision } from '../runs/revisions.js';
import type { Reader } from '../scope.js';
import { type SeatedTask, type TaskEdit, writeTask } from './rows.js';

/** How the event key of every run on a task begins. */
export const TASK_EVENT = 'task/';

type Occasion = Pick<TaskRun, 'taskId' | 'cause' | 'requesterId'> &
  Partial<Pick<TaskRun, 'commentId' | 'redraftsId' | 'chain'>>;
type Delay = Partial<Pick<TaskRun, 'outages' | 'dueAt'>>;

/** Runs that have ended with nothing on its way: they failed, or their work was only recorded. */
export const FRUITLESS: Prisma.TaskRunWhereInput = {
  run: {
    revision: {
      finishedAt: { not: null },
      actions: { none: { deliveries: { some: { status: { notIn: ['dead', 'cancelled'] } } } } },
    },
  },
};

export function findTaskRun({ db, organizationId }: Reader, runId: string): Promise<TaskRun | null> {
  return db.taskRun.findUnique({ where: { runId, organizationId } });
}

/** It waits in PostgreSQL until its employee can work. `event` names the cause, uniquely for the task. */
export async function queueRun(
  change: Change,
  employeeId: string,
  event: string,
  occasion: Occasion,
  delay: Delay = {},
): Promise<void> {
  const { taskId, cause, requesterId, commentId, redraftsId, chain } = occasion;
  const employee = await getEmployee(change, employeeId);
  const { runId } = await openAgentRun(change, employee, `${TASK_EVENT}${taskId}/${employeeId}/${event}`);
  await change.db.taskRun.createMany({
    data: {
      runId,
      organizationId: change.organizationId,
      taskId,
      cause,
      requesterId,
      commentId,
      redraftsId,
      chain,
      ...delay,
    },
  });
}

/** Gives a task to the employee in its assignee's seat, if there is one. */
export async function engage(
  change: Change,
  { id: taskId, version, assigneeSeatId: seatId }: SeatedTask,
  cause: 'assigned' | 'handoff',
  requesterId: string | null,
): Promise<void> {
  const employee = seatId && (await change.db.employee.findFirst({ where: { seatId, leftAt: null } }));
  if (employee) await queueRun(change, employee.id, `version/${version}`, { taskId, cause, requesterId });
}

/** Leaves nothing of these runs to happen later: no step, held draft, open question or alert. */
export async function withdraw(change: Change, where: Prisma.TaskRunWhereInput, reason: string): Promise<void> {
  const { db, organizationId } = change;
  const runs = await db.taskRun.findMany({
    where: { ...where, organizationId, settled: false },
    include: { run: true },
  });
  if (runs.length === 0) return;
  const runId = { in: runs.map((each) => each.runId) };
  const revisionIds = runs.map(({ run }) => run.revisionId as string);
  const revisionId = { in: revisionIds };
  for (const id of revisionIds) await closeRevision(change, id, 'cancelled', [reason]);
  await voidActions(change, { revisionId }, reason);
  await db.comment.updateMany({ where: { organizationId, open: true, action: { revisionId } }, data: { open: false } });
  await resolveAlerts(change, { kind: 'task_failed', runId });
  await db.taskRun.updateMany({ where: { runId }, data: { settled: true } });
}

/** Puts a new run on the same occasion in an earlier one's place. */
export async function requeue(
  change: Change,
  taskRun: TaskRun,
  employeeId: string,
  reason: string,
  delay?: Delay,
): Promise<void> {
  await withdraw(change, { runId: taskRun.runId }, reason);
  await queueRun(change, employeeId, `again/${taskRun.runId}`, taskRun, delay);
}

/** The task, if it is that employee's to work on. */
export function findHeldBy({ db }: Reader, taskId: string, employeeId: string): Promise<SeatedTask | null> {
  return db.task.findFirst({
    where: {
      id: taskId,
      deletedAt: null,
      status: { notIn: ['backlog', 'done'] },
      assignee: { employees: { some: { id: employeeId, leftAt: null } } },
    },
    include: { assignee: true },
  });
}

/** Moves a task as its assignee's work goes. Work by an employee that was only named in it moves nothing. */
export async function moveFor(
  change: Change,
  taskId: string,
  employeeId: string,
  edit: TaskEdit,
  byId: string | null = null,
): Promise<void> {
  const task = await findHeldBy(change, taskId, employeeId);
  if (task) await writeTask(change, task, edit, byId);
}

/** For work that came to nothing, or that waits out an outage. */
export async function tryAgain(change: Change, taskId: string, requesterId: string | null): Promise<void> {
  const OR = [FRUITLESS, { dueAt: { gt: new Date() } }];
  const runs = await change.db.taskRun.findMany({ where: { taskId, settled: false, OR }, include: { run: true } });
  if (runs.length === 0)
    throw new Fault('conflict', 'No employee has failed at this task, so there is nothing to try again.');
  for (const each of runs) await requeue(change, { ...each, requesterId }, each.run.employeeId, 'It was tried again.');
}
