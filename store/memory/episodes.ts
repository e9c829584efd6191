import { capLines } from '../../domain/agent/transcript.js';
import { partsOfLesson } from '../../domain/teamwork/lesson.js';
import type { Example, Lesson } from '../../domain/teamwork/situation.js';
import type { StoredLesson } from '../board/lessons.js';

const MOST_EXAMPLE_CHARACTERS = 1800;

export function lessonOf({ id, taskId, kind, text, action, task }: StoredLesson): Lesson {
  return { id, taskId, kind, text, actionType: action.type, isForeign: !task.authorId };
}

/** Its opening lines. The whole of a spec would take the room of everything else. */
export function exampleOf({ id, taskId, kind, text, output }: StoredLesson): Example {
  const lines = output.split('\n').filter((line) => line.trim());
  const { dropped } = capLines(lines.join('\n'), MOST_EXAMPLE_CHARACTERS);
  const opening = capLines(lines.slice(0, Math.max(1, lines.length - dropped)).join('\n'), MOST_EXAMPLE_CHARACTERS);
  return {
    id,
    taskId,
    text: `${partsOfLesson(text).headline}\n${opening.text}`,
    isTurnedDown: kind === 'rejected' || kind === 'sent_back',
  };
}
