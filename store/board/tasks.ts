import { createHash } from 'node:crypto';
import { consequencesOf, type Placement, statusOnAssigning } from '../../domain/board/moves.js';
import { Fault } from '../../domain/errors.js';
import { publishingKey } from '../../domain/repositories/links.js';
import { voidActions } from '../actions/states.js';
import type { Change } from '../audit/change.js';
import type { Seat, Task } from '../generated/client.js';
import { forgetTask } from '../memory/forget.js';
import { personOf, type Scope } from '../scope.js';
import { recallHandoffs } from './handoffs.js';
import { changeBoard } from './lock.js';
import { mentionPeople } from './mentions.js';
import {
  aboutTask,
  descentFrom,
  getTask,
  insertTask,
  positionUnder,
  type SeatedTask,
  type TaskEdit,
  writeTask,
} from './rows.js';
import { engage, FRUITLESS, withdraw } from './task-runs.js';

const MOST_GENERATIONS = 5;

const placementOf = ({ status, assignee }: SeatedTask): Placement => ({ status, seat: assignee });

async function seatOn({ db }: Change, teamId: string, id: string | null): Promise<Seat | null> {
  const seat = id ? await db.seat.findUnique({ where: { id, teamId, closedAt: null } }) : null;
  if (id && !seat) throw new Fault('invalid', "The assignee is not one of this team's seats.");
  return seat;
}

async function parentOn({ db }: Change, teamId: string, id: string, childId?: string): Promise<Task> {
  const parent = await db.task.findUnique({ where: { id, teamId, deletedAt: null } });
  if (!parent) throw new Fault('invalid', "The parent is not a task on this team's board.");
  let above: Task | null = parent;
  for (let generation = 1; above; generation++) {
    if (above.id === childId) throw new Fault('invalid', 'A task cannot be put under itself, or under its own child.');
    if (generation > MOST_GENERATIONS)
      throw new Fault('invalid', `A task can have ${MOST_GENERATIONS} levels of parents above it, and no more.`);
    above = above.parentId ? await db.task.findUnique({ where: { id: above.parentId } }) : null;
  }
  return parent;
}

function refuseIfStale({ version }: Task, seen: number | undefined): void {
  if (seen !== undefined && seen !== version)
    throw new Fault('conflict', 'The task has changed since you saw it. Look at it again.', { details: { version } });
}

type Written = Omit<TaskEdit, 'position' | 'sentBack'>;

type Requested = Written & Pick<Task, 'teamId' | 'title' | 'type'> & { requestKey?: string | undefined };

export function createTask(scope: Scope, fields: Requested): Promise<Task> {
  const { teamId, title, type, body = '', parentId, assigneeSeatId = null, requestKey } = fields;
  const authorId = personOf(scope);
  const asked = JSON.stringify([teamId, title, type, body, fields.status, parentId, assigneeSeatId]);
  const requestHash = requestKey && createHash('sha256').update(asked).digest('hex');
  return changeBoard(scope, async (change) => {
    const { db, organizationId } = change;
    const first = requestKey && (await db.task.findFirst({ where: { organizationId, authorId, requestKey } }));
    if (first && first.requestHash === requestHash) return first;
    if (first) throw new Fault('conflict', `That request key made #${first.number}, from other fields. Use a new key.`);

    const nowhere = { status: 'backlog', seat: null } as const;
    const seat = await seatOn(change, teamId, assigneeSeatId);
    const status = fields.status ?? statusOnAssigning(nowhere, seat);
    const descent = parentId ? descentFrom(await parentOn(change, teamId, parentId)) : {};
    const written = { teamId, title, type, body, status, parentId, assigneeSeatId, authorId, requestKey, requestHash };
    const task = await insertTask(change, { ...written, ...descent });
    await mentionPeople(change, task, { text: body, authorId });
    if (consequencesOf(nowhere, placementOf(task)).starts) await engage(change, task, 'assigned', authorId);
    return task;
  });
}

export interface TaskChange extends Written {
  version?: number | undefined;
  /** The card that it goes under. Null is the top of its column. */
  afterId?: string | null | undefined;
}

/** Call with the boards locked. `byId` is the person behind the change. */
export async function updateTaskIn(
  change: Change,
  id: string,
  { version, afterId, ...edit }: TaskChange,
  byId: string | null,
): Promise<Task> {
  const task = await getTask(change, id);
  const { teamId } = task;
  refuseIfStale(task, version);
  if (edit.parentId && edit.parentId !== task.parentId) await parentOn(change, teamId, edit.parentId, id);
  const keepsSeat = edit.assigneeSeatId === undefined || edit.assigneeSeatId === task.assigneeSeatId;
  const seat = keepsSeat ? task.assignee : await seatOn(change, teamId, edit.assigneeSeatId ?? null);
  const before = placementOf(task);
  const status = edit.status ?? statusOnAssigning(before, seat);
  const { withdraws, starts, returns } = consequencesOf(before, { status, seat });

  // A card that has left the column meanwhile gives no place, so this one goes to the top.
  const above = afterId ? await change.db.task.findUnique({ where: { id: afterId, teamId, status } }) : null;
  const position = afterId === undefined ? undefined : await positionUnder(change, { teamId, status }, above);
  const sentBack = returns ? seat?.userId !== byId : undefined;
  const saved = await writeTask(change, task, { ...edit, status, position, sentBack }, byId);
  await mentionPeople(change, saved, { text: saved.body, earlier: task.body, authorId: byId });

  const former = { taskId: id, run: { employee: { seatId: task.assigneeSeatId as string } } };
  if (withdraws) await withdraw(change, former, keepsSeat ? 'The task was moved.' : 'The task was reassigned.');
  if (status === 'done' && task.status !== 'done')
    await withdraw(change, { ...FRUITLESS, taskId: id }, 'The task is done.');
  if (starts) await engage(change, saved, 'assigned', byId);
  return saved;
}

export function updateTask(scope: Scope, id: string, edit: TaskChange): Promise<Task> {
  return changeBoard(scope, (change) => updateTaskIn(change, id, edit, personOf(scope)));
}

/** Its children stay, without a parent. */
export async function removeTask(change: Change, task: Task): Promise<void> {
  const { db, audit } = change;
  const { id } = task;
  const reason = 'The task was deleted.';
  await withdraw(change, { taskId: id }, reason);
  await voidActions(change, { taskId: id, key: publishingKey(id) }, reason);
  await db.task.update({ where: { id }, data: { deletedAt: new Date(), version: { increment: 1 } } });
  await db.task.updateMany({ where: { parentId: id }, data: { parentId: null, version: { increment: 1 } } });
  await db.comment.updateMany({ where: { taskId: id, open: true }, data: { open: false } });
  await db.mention.deleteMany({ where: { taskId: id } });
  await recallHandoffs(change, id, reason);
  await forgetTask(change, id);
  audit({ action: 'task.deleted', ...aboutTask(task), before: { type: task.type, status: task.status } });
}

export function deleteTask(scope: Scope, id: string, version?: number): Promise<void> {
  return changeBoard(scope, async (change) => {
    const task = await getTask(change, id);
    refuseIfStale(task, version);
    await removeTask(change, task);
  });
}
