import type { EmployeeConfig } from '../../employee/config.js';
import type { SubjectKind } from '../../names.js';
import type { Subject } from '../figures.js';
import type { Reading } from './read-question.js';
import { type Entry, vocabularyOf } from './vocabulary.js';

/** A question in its conversation, with each thing and each name settled as far as it can be. */
export interface Topic extends Reading {
  entries: Entry[];
  subjects: Subject[];
  /** Those whom one of its names could equally mean. */
  choices: Subject[];
}

type Scopes = (SubjectKind | null)[];

/** The KPIs that give the same quantity for somebody else: receivables and a client's balance, a count and what it counts. */
export function twinsOf(config: EmployeeConfig, { type, key }: Entry): Entry[] {
  const { kpis, questions } = config.scorecard;
  const own = type === 'kpi' ? kpis[key] : undefined;
  const asked = type === 'question' ? questions.find((question) => question.key === key)?.kpis : [];
  return vocabularyOf(config).filter(
    (other) =>
      other.type === 'kpi' &&
      (asked?.includes(other.key) ||
        other.key === own?.count?.kpi ||
        (own?.formula && kpis[other.key]?.formula === own.formula)),
  );
}

/** Of the entries that a name could be, those that are about the right kind of subject. */
function choose(
  config: EmployeeConfig,
  group: Entry[],
  wanted: Scopes,
  { quantity, order, mentions }: Reading,
): Entry[] {
  // A count answers "which projects are over budget?" itself, by naming those that it counted.
  const counts = (entry: Entry): boolean => entry.type === 'kpi' && Boolean(config.scorecard.kpis[entry.key]?.count);
  if (!order && mentions.length === 0 && group.every(counts)) return group;
  const fitting = (entries: Entry[]): Entry[] =>
    entries.filter(({ scopes }) => scopes.some((scope) => wanted.includes(scope)));
  const ofUnit = group.filter(({ unit }) => unit === quantity);
  const likely = ofUnit.length > 0 ? ofUnit : group;
  const twins = wanted.includes(null) ? [] : fitting(likely.flatMap((entry) => twinsOf(config, entry))).slice(0, 1);
  return [fitting(likely), twins].find(({ length }) => length > 0) ?? likely.slice(0, 1);
}

export function settle(config: EmployeeConfig, reading: Reading): Topic {
  const { mentions, among, order, named } = reading;
  const candidates = mentions.map(({ subjects }) => {
    const ofKind = subjects.filter(({ kind }) => among.includes(kind));
    return ofKind.length > 0 ? ofKind : subjects;
  });
  const kinds = candidates.flat().map(({ kind }) => kind);
  const anybody: Scopes = order ? ['client', 'project', 'person'] : [null];
  const wanted = kinds.length > 0 ? kinds : among.length > 0 ? among : anybody;
  const all = [...new Set(named.flatMap((group) => choose(config, group, wanted, reading)))];
  // "The team's utilization" is not also a question about the category Team.
  const entries = all.filter(({ type }) => type !== 'category' || all.every((other) => other.type === 'category'));

  const narrowed = candidates.map((subjects) => {
    const measured = subjects.filter(({ kind }) => entries.some(({ scopes }) => scopes.includes(kind)));
    return measured.length > 0 ? measured : subjects;
  });
  // A client and its project can both be described. Two clients cannot both be meant.
  const isUnclear = (subjects: Subject[]): boolean => new Set(subjects.map(({ kind }) => kind)).size < subjects.length;
  return {
    ...reading,
    mentions: mentions.map((mention, index) => ({ ...mention, subjects: narrowed[index] ?? [] })),
    entries,
    subjects: [...new Set(narrowed.flat())],
    choices: narrowed.find(isUnclear) ?? [],
  };
}
