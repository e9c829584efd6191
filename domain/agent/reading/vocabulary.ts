import type { EmployeeConfig } from '../../employee/config.js';
import type { SubjectKind } from '../../names.js';
import { inputsOf } from '../figures.js';
import { isHarmless, type Term, termsOf } from './terms.js';
import { type Word, wordsOf } from './words.js';

/** In the order in which they win a tie. */
const TYPES = ['kpi', 'question', 'rule', 'measure', 'category'] as const;

/** Something in the employee's files that can be asked about. */
export interface Entry {
  type: (typeof TYPES)[number];
  key: string;
  label: string;
  unit?: string;
  /** Null stands for the whole organization. */
  scopes: (SubjectKind | null)[];
  phrases: string[][];
}

const known = new WeakMap<EmployeeConfig, Entry[]>();

function listEntries(config: EmployeeConfig): Entry[] {
  const { scorecard, escalation, measures } = config;
  const entry = (type: Entry['type'], key: string, names: string[], scopes: Entry['scopes'], unit?: string): Entry => ({
    ...{ type, key, label: names[0] as string, scopes, unit },
    phrases: names
      .map((name) => [...new Set(termsOf(wordsOf(name.replace(/\(.*?\)/g, ''))).map(({ term }) => term))])
      .filter((terms) => terms.length > 0),
  });
  const kpis = Object.entries(scorecard.kpis).map(([key, { label, synonyms, per, unit }]) =>
    entry('kpi', key, [label, ...synonyms], per ? [per.subject, ...(per.overall ? [null] : [])] : [null], unit),
  );
  const hosts = (key: string): Entry[] => kpis.filter((kpi) => inputsOf(config, kpi.key).includes(key));
  return [
    ...kpis,
    ...scorecard.questions.map(({ key, question }) => entry('question', key, [question], [null])),
    ...Object.entries(escalation).map(([key, { title, each }]) => entry('rule', key, [title, key], [each ?? null])),
    ...Object.entries(measures).map(([key, { label, unit }]) =>
      entry('measure', key, [label, key], [...new Set(hosts(key).flatMap(({ scopes }) => scopes))], unit),
    ),
    ...Object.entries(scorecard.categories).map(([key, label]) => entry('category', key, [label, key], [null])),
  ].filter(({ scopes }) => scopes.length > 0);
}

export function vocabularyOf(config: EmployeeConfig): Entry[] {
  if (!known.has(config)) known.set(config, listEntries(config));
  return known.get(config) as Entry[];
}

/** The entries with the highest score, of the first type that has any. They differ in whom they are about. */
function best(scored: { entry: Entry; score: number }[]): Entry[] {
  const top = Math.max(...scored.map(({ score }) => score));
  const tied = scored.filter(({ score }) => score === top).map(({ entry }) => entry);
  const type = TYPES.find((each) => tied.some((entry) => entry.type === each));
  return [...new Set(tied.filter((entry) => entry.type === type))];
}

function use(terms: Term[]): void {
  for (const word of terms.flatMap(({ words }) => words)) word.used = true;
}

function clausesOf(words: Word[]): Word[][] {
  return [...new Set(words.map(({ clause }) => clause))].map((clause) =>
    words.filter((word) => word.clause === clause),
  );
}

/** Each thing that is named in full, as the entries that it could be. The longest name wins. */
export function takeNamed(words: Word[], vocabulary: Entry[]): Entry[][] {
  const phrases = vocabulary.flatMap((entry) => entry.phrases.map((phrase) => ({ entry, phrase })));
  function next(clause: Word[]): Entry[][] {
    const terms = termsOf(clause);
    const present = phrases.filter(({ phrase }) => phrase.every((part) => terms.some(({ term }) => term === part)));
    const [first] = best(present.map(({ entry, phrase }) => ({ entry, score: phrase.length })));
    const [longest] = present.filter(({ entry }) => entry === first).sort((a, b) => b.phrase.length - a.phrase.length);
    if (!longest) return [];
    const same = present.filter(({ phrase }) => phrase.toSorted().join() === longest.phrase.toSorted().join());
    use(terms.filter(({ term }) => longest.phrase.includes(term)));
    return [best(same.map(({ entry }) => ({ entry, score: 0 }))), ...next(clause)];
  }
  return clausesOf(words).flatMap(next);
}

/** The KPIs, or else measures, of whose name the words that are left are a part. */
export function takeHinted(words: Word[], vocabulary: Entry[]): Entry[] {
  const terms = termsOf(words).filter((each) => !each.words.every(isHarmless));
  const wanted = [...new Set(terms.map(({ term }) => term))];
  // Alone, "not" turns round something else, and is no hint of a label that has the word.
  if (wanted.every((term) => term === 'not')) return [];
  const fitting = (type: Entry['type']): Entry[] =>
    best(
      vocabulary
        .filter((entry) => entry.type === type)
        .flatMap((entry) => entry.phrases.map((phrase) => ({ entry, phrase })))
        .filter(({ phrase }) => wanted.every((term) => phrase.includes(term)))
        .map(({ entry, phrase }) => ({ entry, score: -phrase.length })),
    );
  const found = [fitting('kpi'), fitting('measure')].find(({ length }) => length > 0) ?? [];
  if (found.length > 0) use(terms);
  return found;
}

/** Whether a word means something to this employee, and so is not by itself somebody's name. */
export function isVocabulary(word: Word, vocabulary: Entry[]): boolean {
  const [found] = termsOf([{ ...word, used: false }]);
  return vocabulary.some(({ phrases }) => phrases.some((phrase) => phrase.includes(found?.term ?? '')));
}
