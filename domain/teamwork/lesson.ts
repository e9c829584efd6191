import { diffArrays } from 'diff';
import { describeType } from '../actions/catalogue.js';
import type { Draft } from '../actions/proposal.js';
import { capLines } from '../agent/transcript.js';
import type { LessonKind } from './situation.js';

export const MOST_NOTE_CHARACTERS = 2000;
const MOST_CHANGE_CHARACTERS = 900;
const CHANGE = /^(?:Removed: |Added: |There were more changes\.$)/;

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
    const label = side === 'added' ? 'Added: ' : 'Removed: ';
    return capLines(lines.map((line) => label + line).join('\n'), MOST_CHANGE_CHARACTERS);
  });
  return [...sides.map(({ text }) => text), sides.some(({ dropped }) => dropped > 0) ? 'There were more changes.' : ''];
}

export const noteOf = (note: string | null): string => capLines(note?.trim() ?? '', MOST_NOTE_CHARACTERS + 1).text;

/** What the team's next runs are told of a person's decision. */
export function lessonText({ kind, type, taskTitle, draft, edit, note }: Decision): string {
  const said = noteOf(note);
  const title = taskTitle.replace(/\s+/g, ' ');
  return [
    `The ${describeType(type).label.toLowerCase().replace(' and stories', '')} for “${title}” ${OUTCOMES[kind]}.`,
    said && `Note: ${said}`,
    ...(edit ? describeEdit(draft, edit) : []),
  ]
    .filter(Boolean)
    .join('\n');
}

/** With another note in place of its own, and without its changes where they no longer describe the work. */
export function reworded({ text, note }: { text: string; note: string }, newNote: string, keepsChanges = true): string {
  const [headline, ...rest] = (note ? text.replace(`\nNote: ${note}`, '') : text).split('\n');
  const changes = keepsChanges ? rest.filter((line) => CHANGE.test(line)) : [];
  return [headline, newNote && `Note: ${newNote}`, ...changes].filter(Boolean).join('\n');
}

/** Only the note is sure to be a person's own. A changed line is mostly the model's, from whatever that had read. */
export function partsOfLesson(text: string): { headline: string; note: string; changes: string } {
  const [headline = '', ...rest] = text.split('\n');
  const last = rest.findLastIndex((line) => !CHANGE.test(line));
  return { headline, note: rest.slice(0, last + 1).join('\n'), changes: rest.slice(last + 1).join('\n') };
}

/** A small model takes the title of another task for a part of its own, and writes a story for it. */
export function withoutTitle(headline: string, unless: (title: string) => boolean = () => false): string {
  return headline.replace(/^The (.+?) for “(.*)” (?=was )/, (whole, label: string, title: string) =>
    unless(title) ? whole : `Another task's ${label} `,
  );
}
