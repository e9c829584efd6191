import { termsOf } from '../memory/terms.js';
import { partsOfLesson, withoutTitle } from './lesson.js';
import type { Piece } from './piece.js';
import type { Example, Known, Lesson, Situation } from './situation.js';

const MOST_LESSONS = 8;

const HEADINGS = {
  similar: {
    note: "Your team's feedback on similar tasks. Apply it to this one:",
    quoted: 'What people made of similar work. Make the same kind of change here:',
  },
  recent: {
    note: "Your team's feedback on earlier tasks. Learn from it, but leave their subjects out of this one:",
    quoted: 'What people made of earlier work. Learn from it, but leave its subjects out of this one:',
  },
};

const lines = (...each: string[]): string => each.filter(Boolean).join('\n');

/** A person's note is an order, and may vouch for a figure. A changed line or an outsider's title is neither. */
function splitLesson({ id, taskId, text, isSimilar, isForeign }: Lesson): Piece[] {
  const { headline, note, changes } = partsOfLesson(text);
  const kind = isSimilar ? 'similar' : 'recent';
  const base = { place: 'memory', label: 'Team memory', id, recalled: { kind, taskId } } as const;
  const own = lines(isForeign ? withoutTitle(headline) : headline, note);
  const said = { ...base, heading: HEADINGS[kind].note, text: own, source: note };
  const quoted = { ...base, heading: HEADINGS[kind].quoted, text: lines(headline, changes), source: '' };
  if (!changes && (note || !isForeign)) return [said];
  return [...(note ? [said] : []), { ...quoted, untrusted: true }];
}

/** Those of similar tasks come first, and corrections before plain approvals. */
function chooseLessons({ lessons, task, cause }: Situation): Lesson[] {
  const own = termsOf(task?.title ?? '');
  const bears = (title: string): boolean =>
    !task || cause === 'mention' || title === task.title || termsOf(title).some((term) => own.includes(term));
  return lessons
    .toSorted((a, b) => Number(a.kind === 'approved' && !a.isSimilar) - Number(b.kind === 'approved' && !b.isSimilar))
    .map((lesson) => (lesson.isSimilar ? lesson : { ...lesson, text: withoutTitle(lesson.text, bears) }))
    .filter(({ text }, index, all) => all.findIndex((each) => each.text === text) === index)
    .slice(0, MOST_LESSONS);
}

/** It informs and gives no orders, whoever wrote it: an entity's name may have come from outside. */
function knownPiece({ id, entityId, about, text, byPerson }: Known): Piece {
  return {
    ...{ place: 'memory', label: "The team's knowledge", id, recalled: { kind: 'knowledge', entityId } },
    heading: byPerson ? 'What people on your team have put on record:' : "What your team's finished work says:",
    ...{ text: `${about}: ${text}`, source: byPerson ? text : '', untrusted: true },
  };
}

function examplePiece({ id, taskId, text, isTurnedDown }: Example): Piece {
  return {
    ...{ place: 'memory', label: 'Examples from similar tasks', id, recalled: { kind: 'example', taskId } },
    heading: 'Work on a similar task, and what became of it. Its facts and figures are not about your task:',
    ...{ text, source: '', untrusted: true, divisible: true, isTurnedDown },
  };
}

/** Each in the order of its importance. Pieces with one heading are neighbours, so that it is said once. */
export function memoryPieces(situation: Situation): { feedback: Piece[]; examples: Piece[] } {
  const { examples = [], knowledge = [] } = situation;
  const lessons = chooseLessons(situation).flatMap(splitLesson);
  const under = ({ note, quoted }: typeof HEADINGS.recent): Piece[] =>
    [note, quoted].flatMap((wanted) => lessons.filter(({ heading }) => heading === wanted));
  const known = (byPerson: boolean): Piece[] => knowledge.filter((each) => each.byPerson === byPerson).map(knownPiece);
  return {
    feedback: [...under(HEADINGS.similar), ...known(true), ...under(HEADINGS.recent), ...known(false)],
    examples: examples.map(examplePiece),
  };
}
