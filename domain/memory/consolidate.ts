import { addDays, daysBetween, type IsoDate } from '../calendar.js';
import { nameKey } from '../names.js';
import { sameSubject } from './aim.js';
import { type Day, judge } from './contradiction.js';
import type { Aim, Insight, InsightKind, Observation, OPERATIONS } from './memory.js';

/** What one run does with one insight. One without an `id` is new, and one without a `source` has today's words. */
export interface Entry {
  operation: (typeof OPERATIONS)[number];
  insight: Observation & Partial<Pick<Insight, 'id' | 'source'>>;
  reason?: string;
}

/** An insight that a person dismissed, retired or promoted. */
export interface Struck extends Aim {
  kind: InsightKind;
  decidedOn: IsoDate;
}

export const MOST_KEPT = { observed: 14, remarks: 6, pending: 3 };
const STRUCK_DAYS = 30;

/** How long an insight is kept after it was last written. */
const KEPT_DAYS: Partial<Record<InsightKind, number>> = { reading: 0, recovery: 7, remark: 60 };
const USUALLY_KEPT_DAYS = 30;

/** Memory holds one insight on each. */
export function topicOf({ kind, rule, kpi, subject }: Aim & { kind: InsightKind }): string {
  return JSON.stringify([kind, rule, kpi, nameKey(subject ?? '')]);
}

/** A model can say the same in other words, so it may not write of that row, or of that remark's subject, at all. */
export function isStruck(struck: Struck[], observation: Observation, date: IsoDate): boolean {
  const touches = (each: Struck): boolean =>
    observation.cites.some(
      (cite) => sameSubject(each, cite) && (each.kpi === cite.key || (each.kind === 'remark' && each.subject !== null)),
    );
  return struck.some(
    (each) =>
      (observation.since <= each.decidedOn || date <= addDays(each.decidedOn, STRUCK_DAYS)) &&
      (observation.kind === 'remark' ? touches(each) : topicOf(each) === topicOf(observation)),
  );
}

function review(day: Day, insight: Insight, date: IsoDate): Entry {
  if (judge(day, insight) === 'contradicted')
    return { operation: 'DELETE', insight, reason: "The day's figures contradict it." };
  const stale = daysBetween(insight.source.date, date) > (KEPT_DAYS[insight.kind] ?? USUALLY_KEPT_DAYS);
  return stale ? { operation: 'DELETE', insight, reason: 'It has grown old.' } : { operation: 'NOOP', insight };
}

/** What becomes of a remembered insight that the day does not contradict, when the day has new words for it. */
function revise(old: Insight, fresh: Observation): Entry {
  // A person's review is of the words that they saw, and words that need one never push others out.
  const reviewable = old.status !== 'active' || fresh.status !== 'active';
  const same = old.claim === fresh.claim && old.evidence === fresh.evidence;
  if (same || reviewable) return { operation: 'NOOP', insight: old };
  return { operation: 'UPDATE', insight: { ...fresh, id: old.id } };
}

/** Past a limit, the last go. A new one that has no room is never added. */
function bounded(entries: Entry[]): Entry[] {
  const room = { ...MOST_KEPT };
  return entries.flatMap((entry) => {
    const { kind, status } = entry.insight;
    const shelf = status === 'pending' ? 'pending' : kind === 'remark' ? 'remarks' : 'observed';
    if (entry.operation === 'DELETE' || room[shelf]-- > 0) return entry;
    return entry.operation === 'ADD' ? [] : { ...entry, operation: 'DELETE', reason: 'It made room for newer ones.' };
  });
}

/** Sets a day's observations against what is remembered. Each remembered insight gets exactly one operation. */
export function consolidate(day: Day, date: IsoDate, remembered: Insight[], observed: Observation[]): Entry[] {
  const left = new Set(remembered);
  const topics = observed.map(topicOf);
  const written = observed
    .filter((_, index) => topics.indexOf(topics[index] as string) === index)
    .map((fresh): Entry => {
      const old = remembered.find((each) => topicOf(each) === topicOf(fresh) && judge(day, each) !== 'contradicted');
      if (!old) return { operation: 'ADD', insight: fresh };
      left.delete(old);
      return revise(old, fresh);
    });
  // Two insights come to share a topic when their subjects turn out to be one.
  const held = new Set(written.map(({ insight }) => topicOf(insight)));
  const others = [...left].map((insight): Entry => {
    const entry = review(day, insight, date);
    if (entry.operation === 'DELETE') return entry;
    if (held.has(topicOf(insight))) return { operation: 'DELETE', insight, reason: 'Another says the same.' };
    held.add(topicOf(insight));
    return entry;
  });

  // What a person has accepted, or has yet to review, keeps its place.
  const keepsPlace = ({ operation, insight }: Entry): number =>
    Number(operation !== 'ADD' && insight.status !== 'active');
  return bounded([...written, ...others].sort((a, b) => keepsPlace(b) - keepsPlace(a)));
}
