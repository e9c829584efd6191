import { findMentioned } from '../../domain/board/mentions.js';
import { peopleWho } from '../actions/approvers.js';
import { type Change, inChange } from '../audit/change.js';
import type { Mention, Task } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { aboutTask } from './rows.js';

interface Writing {
  text: string;
  /** The text before an edit. Those whom it named have been told. */
  earlier?: string;
  authorId: string | null;
  commentId?: string;
}

/** Puts the task in the inbox of each person that a text names, if they may see it. Gives the employees that it names. */
export async function mentionPeople(
  change: Change,
  { id: taskId, teamId }: Task,
  { text, earlier = '', authorId, commentId }: Writing,
): Promise<string[]> {
  if (!text.includes('@') || text === earlier) return [];
  const { db, organizationId } = change;
  const people = await peopleWho(change, 'outputs.view', teamId);
  const employees = await db.employee.findMany({ where: { seat: { teamId }, leftAt: null } });
  const candidates = [...people, ...employees];
  const told = findMentioned(earlier, candidates);
  const named = findMentioned(text, candidates).filter((each) => each.id !== authorId && !told.includes(each));
  const data = people
    .filter((person) => named.includes(person))
    .map(({ id }) => ({ organizationId, taskId, commentId, userId: id }));
  await db.mention.createMany({ data });
  return employees.filter((employee) => named.includes(employee)).map(({ id }) => id);
}

/** Null for anybody else's. */
export async function teamOfMention(
  { db, organizationId }: Reader,
  id: string,
  userId: string,
): Promise<{ teamId: string } | null> {
  const found = await db.mention.findUnique({
    where: { id, organizationId, userId },
    select: { task: { select: { teamId: true } } },
  });
  return found?.task ?? null;
}

export function clearMention(scope: Scope, id: string): Promise<void> {
  return inChange(scope, async ({ db, organizationId, audit }) => {
    const where = { id, organizationId };
    const mention = await db.mention.findUnique({ where, include: { task: true } });
    const { count } = await db.mention.deleteMany({ where });
    if (mention && count > 0) audit({ action: 'task.mention_seen', ...aboutTask(mention.task) });
  });
}

export function listMentions({ db, organizationId }: Reader, ids: string[]): Promise<Mention[]> {
  return db.mention.findMany({ where: { organizationId, id: { in: ids } } });
}
