import { describeType } from '../../domain/actions/catalogue.js';
import type { Change } from '../audit/change.js';
import { callIn } from '../tools/rows.js';
import { insertComment } from './comments.js';
import { recordLesson } from './lessons.js';
import { moveFor, queueRun } from './task-runs.js';

/** These speak about a task. They are not the work on it, so they do not put it in review or finish it. */
export const isRemark = (type: string): boolean => describeType(type).risk === 'read';

/**
 * Brings a task up to its action, unless that is about to be carried out. It is safe to repeat. Call it with the
 * boards locked.
 */
export async function followAction(change: Change, actionId: string): Promise<void> {
  const { db } = change;
  const { task, revision, ...action } = await db.action.findUniqueOrThrow({
    where: { id: actionId },
    include: { task: true, revision: { select: { run: { select: { taskRun: true } } } } },
  });
  const { taskRun } = revision.run;
  const { status, type, employeeId, decidedById, note } = action;
  if (!task || !taskRun || status === 'granted' || status === 'approved') return;
  // Even if the task has been taken from the employee since, what the person said still stands.
  await recordLesson(change, action, task);
  if (taskRun.settled || callIn(action)?.byCode) return;

  const move = async (edit: Parameters<typeof moveFor>[3]): Promise<void> => {
    if (type !== 'comment' && !(type === 'tool' && taskRun.cause === 'mention'))
      await moveFor(change, task.id, employeeId, edit);
  };
  if (status === 'held') return move({ status: isRemark(type) || type === 'tool' ? undefined : 'in_review' });
  if (status === 'recorded' || status === 'suppressed' || status === 'void') return move({ status: 'assigned' });

  await db.taskRun.update({ where: { runId: taskRun.runId }, data: { settled: true } });
  const became = {
    sent_back: 'was sent back',
    rejected: 'was rejected',
    expired: 'expired, as nobody decided in time',
  };
  const body = `${describeType(type).label}: the draft ${became[status]}.${note ? `\n\n${note}` : ''}`;
  await insertComment(change, task, { kind: 'note', body, actionId, authorId: decidedById });
  if (status !== 'sent_back') return move({ status: 'backlog', assigneeSeatId: null });
  await move({ status: 'assigned' });
  const occasion = { ...taskRun, cause: 'sent_back', redraftsId: actionId, requesterId: decidedById } as const;
  await queueRun(change, employeeId, `redraft/${actionId}`, occasion);
}
