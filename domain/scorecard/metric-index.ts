import type { Metric } from '../results.js';

export type MetricIndex<Found = Metric> = (key: string, subject?: string | null) => Found | undefined;

export function indexMetrics<Found extends Pick<Metric, 'key' | 'subject'>>(metrics: Found[]): MetricIndex<Found> {
  const byAddress = new Map(metrics.map((metric) => [`${metric.key}/${metric.subject ?? ''}`, metric]));
  return (key, subject) => byAddress.get(`${key}/${subject ?? ''}`);
}
