import { listEmployees } from '../../store/employees.js';
import { listQueuedRevisions } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { startAnalysis, type Workflows } from './analyses.js';
import { syncSchedules } from './schedules.js';
import { ensureEmployee } from './staffing.js';

/** At start-up, brings an organization's built-in employees up to this release, and Temporal up to PostgreSQL. */
export async function resumeOrganization(workflows: Workflows, scope: Scope): Promise<void> {
  for (const { slug } of await listEmployees(scope)) await ensureEmployee(scope, slug);
  await syncSchedules(workflows, scope);
  for (const revision of await listQueuedRevisions(scope))
    if (revision.run.trigger !== 'schedule') await startAnalysis(workflows, revision);
}
