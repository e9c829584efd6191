import { termsOf } from './terms.js';

export const MOST_BODY_READ = 4000;
const MOST_TERMS = 60;
/** A word of the title says as much as this many of the body. */
const TITLE_WEIGHT = 3;
/** As if the team had this many more tasks, so that a young history calls no word common. */
const PRIOR_TASKS = 10;
const LEAST_LIKENESS = 0.25;
/** Of the way from unrelated to identical. */
const LEAST_NEARNESS = 0.5;

export interface Topic {
  title: string;
  body: string;
}

/** How many of a team's remembered tasks have each term. */
export interface Frequencies {
  tasks: number;
  byTerm: Map<string, number>;
}

/** The title's terms come first. */
export function weighTerms({ title, body }: Topic): Map<string, number> {
  const titled = termsOf(title);
  const terms = [...new Set([...titled, ...termsOf(body.slice(0, MOST_BODY_READ))])].slice(0, MOST_TERMS);
  return new Map(terms.map((term) => [term, titled.includes(term) ? TITLE_WEIGHT : 1]));
}

function cosine(one: Topic, other: Topic, { tasks, byTerm }: Frequencies): number {
  const [ours, theirs] = [weighTerms(one), weighTerms(other)];
  const weigh = (terms: Map<string, number>, term: string): number =>
    (terms.get(term) ?? 0) * Math.log((tasks + PRIOR_TASKS) / (Math.max(byTerm.get(term) ?? 1, 1) + 1));
  const length = (terms: Map<string, number>): number =>
    Math.hypot(...[...terms.keys()].map((term) => weigh(terms, term)));
  const shared = [...ours.keys()].reduce((sum, term) => sum + weigh(ours, term) * weigh(theirs, term), 0);
  return shared && shared / (length(ours) * length(theirs));
}

/** From 0 to 1. Titles are compared by themselves too, since a long body would drown two that agree. */
function likeness(one: Topic, other: Topic, frequencies: Frequencies): number {
  const titles = cosine({ ...one, body: '' }, { ...other, body: '' }, frequencies);
  return Math.max(titles, cosine(one, other, frequencies));
}

/** One word in common may be chance, as in "dark mode" and "offline mode", unless it is all that a title says. */
function isClose(one: Topic, other: Topic): boolean {
  const theirs = weighTerms(other);
  const shared = [...weighTerms(one).keys()].filter((term) => theirs.has(term));
  return shared.length > 1 || [one, other].some(({ title }) => `${termsOf(title)}` === `${shared}`);
}

/** Those that may be about the same thing, the most alike first. Of equals, the earlier in the list stays ahead. */
export function similarTo<Past extends Topic>(
  topic: Topic,
  past: Past[],
  frequencies: Frequencies,
): (Past & { isClose: boolean })[] {
  return past
    .map((each) => ({ each, score: likeness(topic, each, frequencies) }))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .map(({ each }) => ({ ...each, isClose: isClose(topic, each) }));
}

/**
 * Whether two vectors are near enough to be about one thing. Models differ widely in what they give unrelated texts, so
 * it is measured from `unrelated`: how near the same vector is to a sentence that is about nothing of the kind.
 */
export function meansTheSame(similarity: number, unrelated: number): boolean {
  const floor = Math.max(unrelated, 0);
  return similarity >= floor + LEAST_NEARNESS * (1 - floor);
}
