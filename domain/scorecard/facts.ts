import type { Band, Scorecard } from '../employee/config.js';
import type { Fact } from '../facts.js';
import type { Metric } from '../results.js';
import { kpiOf, targetOf } from './rating.js';

function edgesOf(band: Band): number[] {
  return Object.values(band).filter((edge) => edge !== undefined);
}

/** Which way is good news; undefined for a target with two sides, or none. */
function betterSide({ min, above, max, below }: Band): Fact['better'] {
  const floor = (min ?? above) !== undefined;
  if (floor === ((max ?? below) !== undefined)) return undefined;
  return floor ? 'higher' : 'lower';
}

export function factOf(scorecard: Scorecard, metric: Metric): Fact {
  const { key, subject, value, unit, previous, status, previousStatus } = metric;
  const kpi = kpiOf(scorecard, metric);
  const target = (kpi && targetOf(scorecard, kpi)) ?? {};
  const [low, high] = [target.min ?? target.above, target.max ?? target.below];
  const distance = (edge: number): number => Math.abs(edge - (value ?? 0));
  return {
    key,
    label: kpi?.label ?? key,
    synonyms: kpi?.synonyms ?? [],
    subject,
    value,
    unit,
    previous,
    status,
    previousStatus,
    threshold: edgesOf(target).sort((a, b) => distance(a) - distance(b))[0] ?? null,
    limits: [...new Set(Object.values(kpi?.thresholds ?? {}).flatMap(edgesOf))].sort((a, b) => a - b),
    ...(low !== undefined && high !== undefined && { band: [low, high] }),
    better: betterSide(target) ?? kpi?.better,
  };
}
