import { searchWords } from '../../domain/attachments/words.js';
import type { TaskStatus } from '../../domain/board/tasks.js';
import { Fault } from '../../domain/errors.js';
import { withLinks } from '../../domain/repositories/links.js';
import type { AuditEntry, Change } from '../audit/change.js';
import type { Prisma, Task } from '../generated/client.js';
import { learnFromTask } from '../memory/learn.js';
import type { Reader } from '../scope.js';

export type SeatedTask = Prisma.TaskGetPayload<{ include: { assignee: true } }>;

/** By number alone: a title may name a person, and the log cannot be erased. */
export function aboutTask({ id, number, teamId }: Task): Pick<AuditEntry, 'target' | 'teamId'> {
  return { target: { type: 'task', id, name: `#${number}` }, teamId };
}

export async function getTask({ db, organizationId }: Reader, id: string): Promise<SeatedTask> {
  const task = await db.task.findUnique({
    where: { id, organizationId, deletedAt: null },
    include: { assignee: true },
  });
  if (!task) throw new Fault('not_found', 'There is no such task. It may have been deleted.');
  return task;
}

export function wordsOf({ title, body }: Pick<Task, 'title' | 'body'>): string {
  return [...new Set(searchWords(`${title} ${body}`))].join(' ');
}

/** The place under a card, or with null at the top of the column. */
export async function positionUnder(
  { db }: Change,
  column: { teamId: string; status: TaskStatus },
  above: Pick<Task, 'position'> | null,
): Promise<number> {
  const below = await db.task.findFirst({
    where: { ...column, deletedAt: null, ...(above && { position: { gt: above.position } }) },
    orderBy: { position: 'asc' },
    select: { position: true },
  });
  if (!above || !below) return above ? above.position + 1 : (below?.position ?? 0) - 1;
  if (below.position - above.position > 1e-6) return (above.position + below.position) / 2;
  // The gap has been halved too often. Widening it keeps every card in its order, so no version changes.
  await db.$executeRaw`UPDATE "Task" SET position = position + 2
    WHERE "teamId" = ${column.teamId}::uuid AND status = ${column.status}::"TaskStatus" AND position > ${above.position}`;
  return above.position + 1;
}

/** One event for each team that a link leads to. A task that is done again emits none of them again. */
async function emitHandoffs({ db, organizationId }: Change, task: Task, senderId: string | null): Promise<void> {
  const links = await db.teamLink.findMany({ where: { fromTeamId: task.teamId, carries: task.type } });
  if (links.length === 0) return;
  const outside = await db.taskLink.findMany({
    where: { taskId: task.id },
    orderBy: [{ kind: 'desc' }, { url: 'asc' }],
  });
  const event = { organizationId, sourceId: task.id, title: task.title, body: withLinks(task.body, outside), senderId };
  const data = links.map(({ id, toTeamId, creates }) => ({ ...event, linkId: id, teamId: toTeamId, creates }));
  await db.handoff.createMany({ data, skipDuplicates: true });
}

export type NewTask = Pick<Task, 'teamId' | 'title' | 'body' | 'type' | 'status'> &
  Partial<Pick<Task, 'assigneeSeatId' | 'parentId' | 'authorId' | 'actionId' | 'rootId' | 'trail' | 'position'>> &
  Partial<Pick<Task, 'requestKey' | 'requestHash'>>;

/** What a task takes from the one that it comes of, so that the handoff guards see the whole line. */
export function descentFrom({ id, rootId, trail }: Task): Pick<Task, 'rootId' | 'trail'> {
  return { rootId: rootId ?? id, trail };
}

/** Call with the boards locked, as for every write here. */
export async function insertTask(change: Change, fields: NewTask): Promise<SeatedTask> {
  const { db, organizationId, audit } = change;
  const { teamId, type, status, assigneeSeatId } = fields;
  const last = await db.task.findFirst({
    where: { organizationId },
    orderBy: { number: 'desc' },
    select: { number: true },
  });
  const position = fields.position ?? (await positionUnder(change, { teamId, status }, null));
  const task = await db.task.create({
    data: { ...fields, organizationId, number: (last?.number ?? 0) + 1, position, words: wordsOf(fields) },
    include: { assignee: true },
  });
  audit({ action: 'task.created', ...aboutTask(task), after: { type, status, assigneeSeatId } });
  if (status === 'done') await emitHandoffs(change, task, task.authorId);
  if (status === 'done') await learnFromTask(change, task);
  return task;
}

export type TaskEdit = Partial<
  Pick<Task, 'title' | 'body' | 'type' | 'status' | 'assigneeSeatId' | 'parentId' | 'position' | 'sentBack'>
>;

const LOGGED = ['type', 'status', 'assigneeSeatId', 'parentId'];

/** Saves what differs. `byId` is the person behind the change, whom a receiving team's employee may ask. */
export async function writeTask(
  change: Change,
  task: SeatedTask,
  edit: TaskEdit,
  byId: string | null,
): Promise<SeatedTask> {
  const keys = (Object.keys(edit) as (keyof TaskEdit)[]).filter(
    (key) => edit[key] !== undefined && edit[key] !== task[key],
  );
  if (keys.length === 0) return task;
  const pick = (from: TaskEdit, among: string[]): TaskEdit =>
    Object.fromEntries(keys.filter((key) => among.includes(key)).map((key) => [key, from[key]]));
  const data = pick(edit, keys);
  const { status } = data;
  if (status) data.position ??= await positionUnder(change, { teamId: task.teamId, status }, null);
  if (status || 'assigneeSeatId' in data) data.sentBack = edit.sentBack ?? false;

  const saved = await change.db.task.update({
    where: { id: task.id },
    data: { ...data, words: wordsOf({ ...task, ...data }), version: { increment: 1 } },
    include: { assignee: true },
  });
  const changed = keys.filter((key) => key !== 'position' && key !== 'sentBack');
  if (changed.length > 0)
    change.audit({
      action: 'task.updated',
      ...aboutTask(task),
      before: pick(task, LOGGED),
      after: { ...pick(saved, LOGGED), changed },
    });
  if (status === 'done') await emitHandoffs(change, saved, byId);
  if (saved.status === 'done' && (status || 'body' in data)) await learnFromTask(change, saved);
  return saved;
}
