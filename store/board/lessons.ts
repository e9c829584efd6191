import type { Draft } from '../../domain/actions/proposal.js';
import { Fault } from '../../domain/errors.js';
import { repeats } from '../../domain/memory/sentences.js';
import { lessonText, noteOf, reworded } from '../../domain/teamwork/lesson.js';
import type { Change } from '../audit/change.js';
import type { Action, Prisma, Task } from '../generated/client.js';
import { forgetLessons, forgetStatements } from '../memory/forget.js';
import { worded } from '../memory/lesson-words.js';
import { governTeamMemory, refuseIfStale } from '../memory/people-only.js';
import { echoSecrets } from '../memory/secrets.js';
import { personOf, type Reader, type Scope } from '../scope.js';
import { TASK_REF } from './cards.js';

/** The work that can be an example. */
const WRITTEN = ['spec', 'test_plan', 'write_up'];

const DETAILS = {
  task: { select: { ...TASK_REF, authorId: true } },
  action: { select: { type: true, decidedById: true, revisionId: true } },
} as const;
export type StoredLesson = Prisma.LessonGetPayload<{ include: typeof DETAILS }>;

/** Writes a person's decision on work for a task into its team's memory, once. */
export async function recordLesson(change: Change, action: Action, task: Task): Promise<void> {
  const { db, organizationId } = change;
  const { id: actionId, teamId, status, type, note } = action;
  if (task.deletedAt || (status !== 'approved' && status !== 'sent_back' && status !== 'rejected')) return;
  const [draft, edit] = [action.draft as unknown as Draft, action.edit as unknown as Draft | null];
  const kind = status === 'approved' && edit ? 'edited' : status;
  const text = lessonText({ kind, type, taskTitle: task.title, draft, edit, note });
  const output = WRITTEN.includes(type) ? (edit ?? draft).body : '';
  const wording = worded({ text, note: noteOf(note), output });
  const data = { organizationId, teamId, taskId: task.id, actionId, kind, ...wording } as const;
  await db.lesson.createMany({ data, skipDuplicates: true });
  await echoSecrets(change, [task.title, task.body, draft.body, edit?.body, note], [text, output]);
}

/** The newest first. */
export function listLessons(
  { db, organizationId }: Reader,
  where: Prisma.LessonWhereInput & ({ teamId: string } | { id: unknown }),
  take?: number,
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

async function getLesson(reader: Reader, id: string): Promise<StoredLesson> {
  const [lesson] = await listLessons(reader, { id });
  if (!lesson) throw new Fault('not_found', 'That has been forgotten.');
  return lesson;
}

export interface LessonCorrection {
  version: number;
  note?: string | undefined;
  output?: string | undefined;
}

async function supersedeMissing({ db }: Change, actionId: string, output: string): Promise<void> {
  const derived = await db.statement.findMany({
    where: { actionId, version: 1, supersededAt: null, forgottenAt: null },
  });
  const ids = derived.filter(({ text }) => !repeats(output, text)).map(({ id }) => id);
  await db.statement.updateMany({ where: { id: { in: ids } }, data: { supersededAt: new Date() } });
}

/** Changes what runs are told. The decision and its receipt stay as they were. */
export function correctLesson(scope: Scope, id: string, correction: LessonCorrection): Promise<StoredLesson> {
  return governTeamMemory(scope, async (change) => {
    const lesson = await getLesson(change, id);
    refuseIfStale(lesson, correction.version);
    const { note = lesson.note, output = lesson.output } = correction;
    if (output && !WRITTEN.includes(lesson.action.type))
      throw new Fault('invalid', 'Only a spec, a test plan or a write-up is kept as an example.');
    const changed = (['note', 'output'] as const).filter((field) => ({ note, output })[field] !== lesson[field]);
    if (changed.length === 0) return lesson;

    const text = reworded(lesson, note, !changed.includes('output'));
    if (changed.includes('output')) await supersedeMissing(change, lesson.actionId, output);
    await echoSecrets(change, [lesson.note, lesson.output, note, output], [text, output]);
    change.audit({
      action: 'lesson.corrected',
      target: { type: 'lesson', id },
      teamId: lesson.teamId,
      after: { changed },
    });
    const data = { ...worded({ text, note, output }), correctedById: personOf(scope), version: { increment: 1 } };
    return change.db.lesson.update({ where: { id }, data, include: DETAILS });
  });
}

/** With what was derived from its work, but for what a person has since put in their own words. */
export function forgetLesson(scope: Scope, id: string): Promise<void> {
  return governTeamMemory(scope, async (change) => {
    const { teamId, kind, actionId } = await getLesson(change, id);
    await forgetLessons(change, { id });
    await forgetStatements(change, { actionId, version: 1 });
    change.audit({ action: 'lesson.forgotten', target: { type: 'lesson', id }, teamId, before: { kind } });
  });
}
