import type { Metric } from '../results.js';

export type MetricIndex<Found = Metric> = (key: string, subject?: string | null) => Found | undefined;

const indexes = new WeakMap<object, Map<string, unknown>>();

/** Made once for each list, as an analysis may have a flag for each of thousands of clients. The list must not change after. */
export function indexMetrics<Found extends Pick<Metric, 'key' | 'subject'>>(metrics: Found[]): MetricIndex<Found> {
  const byAddress =
    indexes.get(metrics) ?? new Map(metrics.map((metric) => [`${metric.key}/${metric.subject ?? ''}`, metric]));
  indexes.set(metrics, byAddress);
  return (key, subject) => byAddress.get(`${key}/${subject ?? ''}`) as Found | undefined;
}
