import { diffArrays } from 'diff';
import { describeType } from '../actions/catalogue.js';
import type { Draft } from '../actions/proposal.js';
import { capLines } from '../agent/transcript.js';
import { searchWords } from '../attachments/words.js';
import type { LessonKind } from './situation.js';

const MOST_NOTE_CHARACTERS = 2100;
const MOST_CHANGE_CHARACTERS = 900;
const REMOVED = 'Removed: ';

const OUTCOMES: Record<LessonKind, string> = {
  approved: 'was approved as written',
  edited: 'was approved after an edit',
  sent_back: 'was sent back',
  rejected: 'was rejected',
};

interface Decision {
  kind: LessonKind;
  type: string;
  taskTitle: string;
  draft: Draft;
  edit: Draft | null;
  note: string | null;
}

/** Without list marks and numbering, so that taking out one story does not show the rest as changed. */
function linesOf({ subject, body }: Draft): string[] {
  return [subject, ...body.split('\n')]
    .map((line) =>
      line
        .replace(/^\s*(?:#+ (?:(?:Story|Case) \d+: )?|[-*] |\d+\. )/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter(Boolean);
}

function describeEdit(draft: Draft, edit: Draft): string[] {
  const changes = diffArrays(linesOf(draft), linesOf(edit));
  // Each side has its own room, so that a long deletion cannot crowd out what the person wrote.
  const sides = (['removed', 'added'] as const).map((side) => {
    const lines = changes.flatMap((change) => (change[side] ? change.value : []));
    const label = side === 'added' ? 'Added: ' : REMOVED;
    return capLines(lines.map((line) => label + line).join('\n'), MOST_CHANGE_CHARACTERS);
  });
  return [...sides.map(({ text }) => text), sides.some(({ dropped }) => dropped > 0) ? 'There were more changes.' : ''];
}

/** What the team's next runs are told of a person's decision. */
export function lessonText({ kind, type, taskTitle, draft, edit, note }: Decision): string {
  const said = capLines(note?.trim() ?? '', MOST_NOTE_CHARACTERS).text;
  return [
    `The ${describeType(type).label.toLowerCase().replace(' and stories', '')} for “${taskTitle}” ${OUTCOMES[kind]}.`,
    said && `Note: ${said}`,
    ...(edit ? describeEdit(draft, edit) : []),
  ]
    .filter(Boolean)
    .join('\n');
}

/** A small model takes the title of another task for a part of its own, and writes a story for it. */
export function withoutUnrelatedTitle(lesson: string, ownTitle: string): string {
  const own = searchWords(ownTitle).filter(({ length }) => length > 3);
  return lesson.replace(/^The (.+?) for “(.*)” (?=was )/, (whole, label: string, title: string) =>
    title === ownTitle || searchWords(title).some((word) => own.includes(word)) ? whole : `Another task's ${label} `,
  );
}

/** What a person took out vouches for no figure. */
export function withoutRemovedLines(lesson: string): string {
  return lesson
    .split('\n')
    .filter((line) => !line.startsWith(REMOVED))
    .join('\n');
}
