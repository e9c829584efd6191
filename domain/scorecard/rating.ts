import type { Band, Kpi, Scorecard } from '../employee/config.js';
import { nameKey } from '../names.js';
import type { Baseline, Metric } from '../results.js';
import { indexMetrics } from './metric-index.js';

function holds({ min, above, max, below }: Band, value: number): boolean {
  return (
    value >= (min ?? -Infinity) &&
    value > (above ?? -Infinity) &&
    value <= (max ?? Infinity) &&
    value < (below ?? Infinity)
  );
}

/** 0 for the best rating; -1 for none. */
export function rankOf(scorecard: Scorecard, rating: string | null | undefined): number {
  return scorecard.scale.findIndex((step) => step.rating === rating);
}

export function worstOf(scorecard: Scorecard, ratings: (string | null | undefined)[]): string | null {
  return scorecard.scale.findLast(({ rating }) => ratings.includes(rating))?.rating ?? null;
}

/** A metric's KPI, with the bands that its subject is held to. */
export function kpiOf(
  scorecard: Scorecard,
  { key, subject }: { key: string; subject?: string | null },
): Kpi | undefined {
  const kpi = scorecard.kpis[key];
  if (!kpi?.directed || !subject) return kpi;
  const wanted = nameKey(subject);
  const own = kpi.directed.subjects.find((each) => each.key === wanted);
  return own ? { ...kpi, thresholds: own.thresholds } : kpi;
}

/** The band of the best rating. */
export function targetOf(scorecard: Scorecard, kpi: Kpi): Band | undefined {
  return scorecard.scale.map(({ rating }) => kpi.thresholds?.[rating]).find(Boolean);
}

function rate(scorecard: Scorecard, kpi: Kpi, value: number | null, excused: boolean): string | null {
  if (excused) return kpi.unless?.rating ?? null;
  const { thresholds } = kpi;
  if (value === null || !thresholds) return null;
  const fits = scorecard.scale.find(({ rating }) => thresholds[rating] && holds(thresholds[rating], value));
  return (fits ?? scorecard.scale.at(-1))?.rating ?? null;
}

export function statusOf(scorecard: Scorecard, metric: Metric, previousStatus: string | null): string | null {
  const kpi = kpiOf(scorecard, metric);
  const { instead, provisional } = metric.detail;
  const status = kpi ? rate(scorecard, kpi, metric.value, instead !== undefined) : null;
  if (!kpi || !status || !provisional) return status;
  // Costs are posted late, so an open month flatters: it may worsen a rating, and never improve one.
  const settled = rate(scorecard, kpi, provisional.settled, provisional.settledInstead);
  return worstOf(scorecard, [status, settled ?? previousStatus]);
}

/** Whether a provisional figure would be rated better, were the books closed. */
export function isHeld(scorecard: Scorecard, { key, subject, value, status, detail }: Metric): boolean {
  const kpi = kpiOf(scorecard, { key, subject });
  if (!kpi || kpi.ratedBy || !detail.provisional) return false;
  return rate(scorecard, kpi, value, detail.instead !== undefined) !== status;
}

/** Rates each metric, and sets it beside the baseline's. */
export function rateMetrics(scorecard: Scorecard, metrics: Metric[], baseline: Baseline | null): Metric[] {
  const before = indexMetrics(baseline?.metrics ?? []);
  const rated = metrics.map((metric) => {
    const old = before(metric.key, metric.subject);
    const previousStatus = rankOf(scorecard, old?.status) < 0 ? null : (old?.status ?? null);
    const previous = old?.unit === metric.unit ? old.value : null;
    return { ...metric, previous, previousStatus, status: statusOf(scorecard, metric, previousStatus) };
  });

  const now = indexMetrics(rated);
  return rated.map((metric) => {
    const by = scorecard.kpis[metric.key]?.ratedBy;
    return by ? { ...metric, status: now(by, metric.subject)?.status ?? null } : metric;
  });
}
