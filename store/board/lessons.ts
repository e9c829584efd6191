import type { Draft } from '../../domain/actions/proposal.js';
import { lessonText } from '../../domain/teamwork/lesson.js';
import { type Change, inChange } from '../audit/change.js';
import type { Action, Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { TASK_REF } from './cards.js';

const DETAILS = { task: { select: TASK_REF }, action: { select: { type: true, decidedById: true } } } as const;
export type StoredLesson = Prisma.LessonGetPayload<{ include: typeof DETAILS }>;

/** Writes a person's decision on work for a task into its team's memory, once. */
export async function recordLesson({ db, organizationId }: Change, action: Action, taskTitle: string): Promise<void> {
  const { id: actionId, teamId, status, type, note } = action;
  if (status !== 'approved' && status !== 'sent_back' && status !== 'rejected') return;
  const [draft, edit] = [action.draft as unknown as Draft, action.edit as unknown as Draft | null];
  const kind = status === 'approved' && edit ? 'edited' : status;
  const text = lessonText({ kind, type, taskTitle, draft, edit, note });
  const data = { organizationId, teamId, taskId: action.taskId as string, actionId, kind, text } as const;
  await db.lesson.createMany({ data, skipDuplicates: true });
}

/** The newest first. */
export function listLessons(
  { db, organizationId }: Reader,
  where: Prisma.LessonWhereInput & { teamId: string },
  take: number,
): Promise<StoredLesson[]> {
  return db.lesson.findMany({
    where: { ...where, organizationId, forgottenAt: null },
    include: DETAILS,
    orderBy: { id: 'desc' },
    take,
  });
}

export function teamOfLesson({ db, organizationId }: Reader, id: string): Promise<{ teamId: string } | null> {
  return db.lesson.findUnique({ where: { id, organizationId, forgottenAt: null }, select: { teamId: true } });
}

export function forgetLesson(scope: Scope, id: string): Promise<void> {
  return inChange(scope, async ({ db, organizationId, audit }) => {
    const where = { id, organizationId, forgottenAt: null };
    for (const { teamId, kind } of await db.lesson.updateManyAndReturn({ where, data: { forgottenAt: new Date() } }))
      audit({ action: 'lesson.forgotten', target: { type: 'lesson', id }, teamId, before: { kind } });
  });
}
