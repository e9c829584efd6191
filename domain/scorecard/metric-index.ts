import type { Metric } from '../results.js';

export type MetricIndex = (key: string, subject?: string | null) => Metric | undefined;

export function indexMetrics(metrics: Metric[]): MetricIndex {
  const byAddress = new Map(metrics.map((metric) => [`${metric.key}/${metric.subject ?? ''}`, metric]));
  return (key, subject) => byAddress.get(`${key}/${subject ?? ''}`);
}
