import type { Analysis } from '../analysis.js';
import type { Metric } from '../results.js';
import { rankOf } from '../scorecard/rating.js';
import { covers, sameSubject } from './aim.js';
import type { Citation, InsightKind, Observation } from './memory.js';

export type Day = Pick<Analysis, 'config' | 'metrics' | 'flags'>;

/** `unknown` where the day's data does not say, which is never taken for a contradiction. */
export type Verdict = 'holds' | 'contradicted' | 'unknown';

/** A remark is about figures of a certain size. One that has moved further than this share is another matter. */
const REMARK_DRIFT = 0.25;

function verdict(holds: boolean): Verdict {
  return holds ? 'holds' : 'contradicted';
}

function rowOf({ metrics }: Day, cite: Pick<Citation, 'key' | 'subject' | 'subjectKind'>): Metric | undefined {
  return metrics.find((metric) => metric.key === cite.key && sameSubject(metric, cite));
}

/** A subject that has no row, in a KPI that was computed, has gone: it is not unknown. */
function isUnknown(day: Day, cite: Citation): boolean {
  const row = rowOf(day, cite) ?? rowOf(day, { key: cite.key, subject: null, subjectKind: null });
  return Boolean(row?.detail.missing ?? row?.detail.partial);
}

/** Whether a subject has more of a KPI than all the others together. */
export function dominates({ metrics }: Day, row: Metric): boolean {
  const others = metrics.filter((metric) => metric.key === row.key && metric.subject && metric !== row);
  return (row.value ?? 0) > others.reduce((sum, { value }) => sum + Math.max(0, value ?? 0), 0);
}

/** Whether a row is off target, or its KPI or its subject is flagged. */
export function isEscalated({ config, flags }: Day, row: Citation): boolean {
  return (
    rankOf(config.scorecard, row.status) > 0 ||
    flags.some((flag) => flag.kpi === row.key || (flag.subject !== null && sameSubject(flag, row)))
  );
}

function hasTurned({ value, previous }: Citation, row: Metric): boolean {
  return value !== null && previous !== null && row.value !== null && (value - previous) * (row.value - value) < 0;
}

function judgeRemark(day: Day, { cites, status }: Observation): Verdict {
  const stands = (cite: Citation): boolean => {
    const row = rowOf(day, cite);
    if (!row || row.status !== cite.status) return false;
    // Nobody has reviewed it, because it bore on no escalation then.
    if (status === 'active' && isEscalated(day, row)) return false;
    return Math.abs((row.value ?? 0) - (cite.value ?? 0)) <= Math.abs(cite.value ?? 0) * REMARK_DRIFT;
  };
  const known = cites.filter((cite) => !isUnknown(day, cite));
  if (!known.every(stands)) return 'contradicted';
  return known.length < cites.length ? 'unknown' : 'holds';
}

/** The contradiction check: what a day's facts say of something noted before. No model has a part in it. */
export function judge(day: Day, insight: Observation): Verdict {
  const cite = insight.cites[0] as Citation;
  const row = rowOf(day, cite);
  const flag = insight.rule ? day.flags.find((each) => covers(insight, each)) : undefined;
  if (insight.kind === 'remark') return judgeRemark(day, insight);
  if (flag) return insight.kind === 'recovery' ? 'contradicted' : flag.snoozed ? 'unknown' : 'holds';
  if (isUnknown(day, cite)) return 'unknown';

  const holds: Record<Exclude<InsightKind, 'remark'>, boolean> = {
    flag: false,
    recovery: true,
    streak: row?.status === cite.status,
    trend: row !== undefined && !hasTurned(cite, row),
    concentration: row !== undefined && dominates(day, row),
    reading: row !== undefined,
  };
  return verdict(holds[insight.kind]);
}
