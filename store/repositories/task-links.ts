import { linkInMarkdown, type OutsideLink } from '../../domain/repositories/links.js';
import type { TrackerRef } from '../../domain/work.js';
import type { Change } from '../audit/change.js';
import { insertComment } from '../board/comments.js';
import { changeBoard } from '../board/lock.js';
import { aboutTask } from '../board/rows.js';
import { updateTaskIn } from '../board/tasks.js';
import type { Prisma, Task, TaskLink } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';

type Followed = { teamId: string; place: string };

export function listTaskLinks({ db, organizationId }: Reader, where: Prisma.TaskLinkWhereInput): Promise<TaskLink[]> {
  return db.taskLink.findMany({ where: { ...where, organizationId }, orderBy: [{ kind: 'asc' }, { url: 'asc' }] });
}

/** A task that is done or deleted has nothing to wait for. */
export const openIssuesOf = ({ teamId, place }: Followed): Prisma.TaskLinkWhereInput => ({
  ...{ kind: 'issue', place, closedAt: null },
  task: { teamId, deletedAt: null, status: { not: 'done' } },
});

export async function listBusyTrackers({ db, organizationId }: Reader): Promise<TrackerRef[]> {
  const busy: TrackerRef[] = [];
  for (const tracker of await db.tracker.findMany({ where: { organizationId } }))
    if (tracker.problem || (await db.taskLink.count({ where: { ...openIssuesOf(tracker), organizationId }, take: 1 })))
      busy.push({ organizationId, trackerId: tracker.id });
  return busy;
}

async function addLink(
  { db, organizationId, audit }: Change,
  task: Task,
  link: OutsideLink & { openAt?: Date },
): Promise<void> {
  const { count } = await db.taskLink.createMany({
    data: { ...link, organizationId, taskId: task.id },
    skipDuplicates: true,
  });
  if (count > 0) audit({ action: 'task.linked', ...aboutTask(task), after: { kind: link.kind, url: link.url } });
}

/** Safe to repeat. */
export function linkTask(scope: Scope, taskId: string, link: OutsideLink & { openAt?: Date }): Promise<void> {
  return changeBoard(scope, async (change) => {
    const task = await change.db.task.findUniqueOrThrow({
      where: { id: taskId, organizationId: scope.organizationId },
    });
    await addLink(change, task, link);
  });
}

export async function noteStillOpen({ db, organizationId }: Reader, issues: TaskLink[], openAt: Date): Promise<void> {
  const where = { organizationId, kind: 'issue', closedAt: null, place: issues[0]?.place } as const;
  await db.taskLink.updateMany({
    where: { ...where, taskId: { in: issues.map(({ taskId }) => taskId) } },
    data: { openAt },
  });
}

/**
 * Acts on an issue's closing, once: a task that a person takes up again afterwards is left alone. Its pull requests,
 * its move and its handoffs are one transaction.
 */
export function closeIssue(scope: Scope, issue: TaskLink, dropped: boolean, pulls: OutsideLink[]): Promise<void> {
  const { taskId, url } = issue;
  return changeBoard(scope, async (change) => {
    const { db, audit } = change;
    const task = await db.task.findUnique({
      where: { id: taskId, organizationId: scope.organizationId, deletedAt: null },
    });
    const { count } = await db.taskLink.updateMany({
      where: { taskId, url, closedAt: null },
      data: { closedAt: new Date() },
    });
    if (!task || count === 0) return;
    for (const pull of pulls) await addLink(change, task, pull);
    audit({ action: 'task.issue_closed', ...aboutTask(task), after: { url, dropped } });
    const how = dropped ? 'without being done, so the task stays where it is' : 'in the tracker, so the task is done';
    await insertComment(change, task, { kind: 'note', body: `${linkInMarkdown(issue)} was closed ${how}.` });
    if (!dropped) await updateTaskIn(change, taskId, { status: 'done' }, null);
  });
}
