import type { EmployeeConfig } from '../employee/config.js';
import type { Flag, Metric } from '../results.js';
import { indexMetrics } from './metric-index.js';

/**
 * The part of a day's results that is news. Values are left out: they drift each day as windows slide over the same
 * data. A rule that asks for it adds its value, so that a second invoice ageing into a standing flag counts.
 */
export function newsIn(config: EmployeeConfig, metrics: Metric[], flags: Flag[]): string[] {
  const find = indexMetrics(metrics);
  const ratings = metrics.filter(({ status }) => status).map(({ key, subject, status }) => [key, subject, status]);
  const unavailable = metrics.filter(({ subject, detail }) => !subject && detail.missing).map(({ key }) => [key]);
  const raised = flags.map(({ rule, kpi, subject, snoozed }) => [
    rule,
    subject,
    Boolean(snoozed),
    config.escalation[rule]?.wakeOnChange ? find(kpi, subject)?.value : null,
  ]);
  return [...ratings, ...unavailable, ...raised].map((item) => JSON.stringify(item)).sort();
}
