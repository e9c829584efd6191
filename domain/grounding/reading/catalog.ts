import type { Fact } from '../../facts.js';
import { plainText } from '../lexer/plain-text.js';
import { tokenize } from '../lexer/tokens.js';
import { COLOURS } from '../words/claim-words.js';
import { SAME_MEASURES, stem } from '../words/terms.js';
import { type Label, readLabel } from './labels.js';
import { addNames, type Name, nameKey } from './names.js';
import { nodeFor, type Phrases } from './phrases.js';

/** The facts that share a key and a label. */
export interface Metric extends Label {
  label: string;
  unit: string;
  /** By subject's key; the organization's own is under the empty string. */
  facts: Map<string, Fact[]>;
  /** Those that have a subject, the highest first and those without a value last. */
  bySubject: Fact[];
}

/** The facts and names, indexed by the words that text uses for them. */
export interface Catalog {
  labels: Phrases<Metric[]>;
  names: Phrases<Name>;
  ratings: Phrases<string>;
  byTerm: Map<string, Metric[]>;
  bySubject: Map<string, Metric[]>;
  /** The organization's own facts that have a rating. */
  ratedOverall: Fact[];
}

function wordsOf(phrase: string): string[] {
  return tokenize(plainText(phrase)).map((token) => token.text);
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** A phrase goes to the metrics with the best claim on it: a label before a synonym, and both before a guess. */
function addLabels(labels: Catalog['labels'], metrics: Metric[]): void {
  const usual = (metric: Metric): string[] => {
    const own = [...metric.spellings, ...metric.guesses].map((phrase) => phrase.toLowerCase().trim());
    return SAME_MEASURES.filter((group) => group.some((phrase) => own.includes(phrase))).flat();
  };
  for (const phrasesOf of [
    (m: Metric) => [m.label],
    (m: Metric) => m.spellings,
    (m: Metric) => [...m.guesses, ...usual(m)],
  ]) {
    const claimed = new Set<Phrases<Metric[]>>();
    for (const metric of metrics) {
      for (const phrase of phrasesOf(metric)) {
        const node = nodeFor(labels, wordsOf(phrase).map(stem));
        if (node.value && !claimed.has(node)) continue;
        claimed.add(node);
        node.value ??= [];
        if (node.value.at(-1) !== metric) node.value.push(metric);
      }
    }
  }
}

export function buildCatalog(facts: Fact[], names: string[]): Catalog {
  const ratedOverall = facts.filter(({ subject, status }) => status && !subject);
  const catalog: Catalog = {
    labels: {},
    names: {},
    ratings: {},
    byTerm: new Map(),
    bySubject: new Map(),
    ratedOverall,
  };
  const metrics = new Map<string, Metric>();
  const subjects = new Map<string, string>();
  const ratings = new Set(COLOURS);
  for (const fact of facts) {
    const id = `${fact.key}\n${fact.label}`;
    const metric: Metric = metrics.get(id) ?? {
      ...readLabel(fact),
      label: fact.label,
      unit: fact.unit,
      facts: new Map(),
      bySubject: [],
    };
    metrics.set(id, metric);
    const subject = fact.subject ? (subjects.get(fact.subject) ?? nameKey(fact.subject)) : '';
    if (fact.subject) subjects.set(fact.subject, subject);
    if (subject && !metric.facts.has(subject)) append(catalog.bySubject, subject, metric);
    append(metric.facts, subject, fact);
    if (subject) metric.bySubject.push(fact);
    for (const rating of [fact.status, fact.previousStatus]) if (rating) ratings.add(rating);
  }
  for (const metric of metrics.values()) {
    for (const term of metric.terms) append(catalog.byTerm, term, metric);
    metric.bySubject.sort((a, b) => (b.value ?? -Number.MAX_VALUE) - (a.value ?? -Number.MAX_VALUE));
  }
  for (const rating of ratings) {
    for (const spelling of [rating, rating.replaceAll('_', ' ')])
      nodeFor(catalog.ratings, wordsOf(spelling)).value = ratingKey(rating);
  }
  addLabels(catalog.labels, [...metrics.values()]);
  addNames(catalog, subjects, names);
  return catalog;
}

export function ratingKey(rating: string): string {
  return rating
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();
}
