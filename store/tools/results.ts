import { resultNote } from '../../domain/tools/describe.js';
import type { PastCall } from '../../domain/tools/offer.js';
import { LONGEST_CHAIN, TOOL_ERROR } from '../../domain/tools/use.js';
import type { Change } from '../audit/change.js';
import { insertComment } from '../board/comments.js';
import { queueRun } from '../board/task-runs.js';
import type { TaskRun } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { callIn } from './rows.js';

/** Takes a call that has been made to its task, whose employee goes on from there. Call it with the boards locked. */
export async function followCall(change: Change, deliveryId: string): Promise<void> {
  const { db } = change;
  const { action, result, reason } = await db.delivery.findUniqueOrThrow({
    where: { id: deliveryId },
    include: { action: { include: { task: true, comment: true, revision: { select: { runId: true } } } } },
  });
  const use = action && callIn(action);
  if (!use || !action.task || action.comment) return;
  const body = resultNote(use, result, reason === TOOL_ERROR);
  await insertComment(change, action.task, { kind: 'note', body, actionId: action.id });
  if (use.byCode) return;

  const where = { runId: action.revision.runId, settled: false };
  for (const taskRun of await db.taskRun.updateManyAndReturn({ where, data: { settled: true } }))
    await queueRun(change, action.employeeId, `result/${action.id}`, { ...taskRun, chain: taskRun.chain + 1 });
}

/** The calls that led to this run, the oldest first. */
export async function listPastCalls(
  { db }: Reader,
  employeeId: string,
  { taskId, chain }: TaskRun,
): Promise<PastCall[]> {
  if (chain === 0) return [];
  const made = await db.delivery.findMany({
    where: { channel: 'tool', status: 'sent', action: { taskId, employeeId } },
    include: { action: true },
    orderBy: { id: 'desc' },
    take: LONGEST_CHAIN,
  });
  const calls = made.flatMap(({ action, result, reason }) => {
    const use = action && callIn(action);
    return use && !use.byCode ? { ...use, result, isError: reason === TOOL_ERROR } : [];
  });
  return calls.slice(0, chain).reverse();
}
