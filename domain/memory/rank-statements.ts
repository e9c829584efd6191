import type { Relation } from './knowledge.js';
import { termsOf } from './terms.js';

/** What binds later work counts for more than what only describes. */
const WEIGHTS: Partial<Record<Relation, number>> = { decision: 3, out_of_scope: 2, involves: -1, worked_on_by: -2 };

interface Statement {
  relation: Relation;
  text: string;
  byPerson: boolean;
}

/** People's first, then by their kind and the words that they share with a task. One that repeats another is dropped. */
export function rankStatements<Each extends Statement>(newestFirst: Each[], task: string): Each[] {
  const terms = new Set(termsOf(task));
  const score = ({ relation, text }: Each): number =>
    (WEIGHTS[relation] ?? 1) + termsOf(text).filter((term) => terms.has(term)).length;
  return newestFirst
    .map((each) => ({ each, score: score(each) }))
    .sort((a, b) => Number(b.each.byPerson) - Number(a.each.byPerson) || b.score - a.score)
    .map(({ each }) => each)
    .filter(({ text }, index, all) => all.findIndex((other) => other.text === text) === index);
}
