import type { Draft, Evidence } from '../../domain/actions/proposal.js';
import { finishes } from '../../domain/board/moves.js';
import { storiesOf } from '../../domain/teamwork/stories.js';
import { mayWork } from '../actions/approvers.js';
import { getDelivery, moveDelivery, stillAuthorized } from '../actions/deliveries.js';
import { type Change, inChange } from '../audit/change.js';
import type { Action, Task } from '../generated/client.js';
import { learnFromWork } from '../memory/learn.js';
import { proposePublishing } from '../repositories/publish.js';
import type { Scope } from '../scope.js';
import { insertComment } from './comments.js';
import { followAction, isRemark } from './follow.js';
import { recordLesson } from './lessons.js';
import { lockBoards } from './lock.js';
import { descentFrom, insertTask, positionUnder } from './rows.js';
import { moveFor } from './task-runs.js';
import { removeTask } from './tasks.js';

/** At the top of the backlog, in the order in which they were written. */
async function addStories(change: Change, spec: Task, action: Action, markdown: string): Promise<void> {
  const column = { teamId: spec.teamId, status: 'backlog' } as const;
  const stories = storiesOf(markdown);
  const first = (await positionUnder(change, column, null)) - stories.length;
  const shared = { ...column, ...descentFrom(spec), type: 'story', parentId: spec.id, actionId: action.id } as const;
  for (const [index, story] of stories.entries()) {
    const task = await insertTask(change, { ...shared, ...story, position: first + index });
    await proposePublishing(change, action, task);
  }
}

/** Only what the approver saw: a task that anybody has renamed or moved since is left alone. */
async function removeTargets(change: Change, task: Task, { targets = [] }: Evidence): Promise<void> {
  const left: string[] = [];
  for (const { id, title, status } of targets) {
    const target = await change.db.task.findUnique({ where: { id, teamId: task.teamId, deletedAt: null } });
    if (target?.title === title && target.status === status) await removeTask(change, target);
    else if (target) left.push(`#${target.number}`);
  }
  const body = `Not deleted, having changed since the draft: ${left.join(', ')}.`;
  if (left.length > 0) await insertComment(change, task, { kind: 'note', body });
}

async function apply(change: Change, action: Action): Promise<void> {
  const { id: actionId, type, employeeId, revisionId, decidedById } = action;
  const { task, ...taskRun } = await change.db.taskRun.findFirstOrThrow({
    where: { run: { revisionId } },
    include: { task: true },
  });
  const { body } = (action.edit ?? action.draft) as unknown as Draft;
  await recordLesson(change, action, task);
  await learnFromWork(change, task, action);
  if (type === 'question') {
    const { requesterId } = taskRun;
    const askedId = requesterId && (await mayWork(change, requesterId, task.teamId)) ? requesterId : null;
    await insertComment(change, task, { kind: 'question', body, actionId, askedId });
    return;
  }

  await change.db.taskRun.update({ where: { runId: taskRun.runId }, data: { settled: true } });
  await insertComment(change, task, { kind: isRemark(type) ? 'comment' : 'output', body, actionId });
  if (type === 'spec') await addStories(change, task, action, body);
  if (type === 'removal') await removeTargets(change, task, action.evidence as unknown as Evidence);
  const next = finishes(type, task.type)
    ? ({ status: 'done' } as const)
    : ({ status: 'backlog', assigneeSeatId: null } as const);
  if (!isRemark(type)) await moveFor(change, task.id, employeeId, next, decidedById ?? taskRun.requesterId);
}

/** A delivery to the board. The gate's last look, the effect and its receipt are one transaction, so it needs no lease. */
export function carryOut(scope: Scope, deliveryId: string): Promise<void> {
  return inChange(scope, async (change) => {
    // The gate takes this lock too, and it must come before that of the boards.
    await change.db.$queryRaw`SELECT 1 FROM "Organization" WHERE id = ${change.organizationId}::uuid FOR SHARE`;
    await lockBoards(change);
    const delivery = await getDelivery(change, deliveryId);
    const action = delivery.action as Action;
    if (delivery.status !== 'pending') return;
    if (!(await stillAuthorized(change, action))) return followAction(change, action.id);
    await moveDelivery(change, delivery, { status: 'sent', sentAt: new Date(), attempts: 1, reason: null });
    await apply(change, action);
  });
}
