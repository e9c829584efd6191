import { Gauge, Registry } from 'prom-client';
import type { Database } from '../../store/database.js';
import { readVitals } from '../../store/vitals.js';

type Row = Record<string, string | number> & { count: number };

/** Read from PostgreSQL at each scrape, so they are right whichever processes have died. Every API gives the same. */
export async function stateMetrics(db: Database): Promise<string> {
  const { runs, deliveries, alerts, approvals, lateEmployees, haltedOrganizations, sweptAt } = await readVitals(db);
  const registry = new Registry();
  function gauge(name: string, help: string, value: number | Row[], ...labelNames: string[]): void {
    const metric = new Gauge({ name: `cadre_${name}`, help, labelNames, registers: [registry] });
    if (typeof value === 'number') metric.set(value);
    else for (const { count, ...labels } of value) metric.set(labels, count);
  }
  const inStatus = (wanted: string): number =>
    deliveries.reduce((sum, { status, count }) => sum + (status === wanted ? count : 0), 0);
  const waited = approvals.oldestAt ? (Date.now() - approvals.oldestAt.getTime()) / 1000 : 0;

  gauge('recent_runs', 'Runs opened in the last 24 hours, by how they stand.', runs, 'kind', 'status');
  gauge('pending_approvals', 'Actions that wait for a decision.', approvals.count);
  gauge('oldest_approval_age_seconds', 'Time since the oldest of them was proposed.', waited);
  gauge(
    'deliveries',
    'Deliveries of the last 24 hours, and older ones that are unsettled.',
    deliveries,
    'channel',
    'status',
  );
  gauge('dead_letters', 'Deliveries that were given up, and wait for a person.', inStatus('dead'));
  gauge('unknown_sends', 'Deliveries that may have arrived, and wait for a person.', inStatus('unknown'));
  gauge('missing_outputs', 'Employees whose scheduled output is past its deadline.', lateEmployees);
  gauge('open_alerts', 'Alerts in the inboxes.', alerts, 'kind');
  gauge('halted_organizations', 'Organizations whose kill switch is on.', haltedOrganizations);
  gauge('last_sweep_timestamp_seconds', 'When the sweep last ended well, or 0.', (sweptAt?.getTime() ?? 0) / 1000);
  return registry.metrics();
}
