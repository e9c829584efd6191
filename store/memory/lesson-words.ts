import { repeats } from '../../domain/memory/sentences.js';
import { searchable } from '../../domain/memory/terms.js';
import { partsOfLesson } from '../../domain/teamwork/lesson.js';
import type { Lesson, Statement } from '../generated/client.js';
import type { Reader } from '../scope.js';

type Wording = Pick<Lesson, 'text' | 'note' | 'output'>;

export function worded(wording: Wording): Wording & { words: string } {
  return { ...wording, words: searchable(wording.text, wording.output) };
}

/** Takes the lines that have these sentences out of their tasks' lessons, or an example would go on recalling them. */
export async function strikeFromLessons(
  { db, organizationId }: Reader,
  statements: Pick<Statement, 'taskId' | 'text'>[],
): Promise<void> {
  const taskIds = statements.flatMap(({ taskId }) => taskId ?? []);
  for (const lesson of await db.lesson.findMany({
    where: { organizationId, taskId: { in: taskIds }, forgottenAt: null },
  })) {
    const struck = statements.filter(({ taskId }) => taskId === lesson.taskId);
    const without = (whole: string): string =>
      whole
        .split('\n')
        .filter((line) => !struck.some(({ text }) => repeats(line, text)))
        .join('\n');
    const { headline, note, changes } = partsOfLesson(lesson.text);
    const [text, output] = [[headline, note, without(changes)].filter(Boolean).join('\n'), without(lesson.output)];
    if (text === lesson.text && output === lesson.output) continue;
    const data = { ...worded({ text, note: lesson.note, output }), version: { increment: 1 } };
    await db.lesson.update({ where: { id: lesson.id }, data });
  }
}
