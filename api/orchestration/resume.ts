import type { Settings } from '../../settings.js';
import { listEmployees } from '../../store/employees.js';
import { listOrganizations } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import type { Workflows } from './analyses.js';
import { scheduleBackups } from './backups.js';
import { startSweeping, syncSchedules } from './schedules.js';
import { followFolder } from './staffing.js';

/** At start-up, brings built-in employees up to this release, and Temporal up to PostgreSQL. */
export async function resumeOrganizations(
  servers: Workflows & Pick<Scope, 'db' | 'keyring'> & { settings: Settings },
): Promise<void> {
  const { db, keyring } = servers;
  for (const { id } of await listOrganizations(db)) {
    const scope: Scope = { db, keyring, organizationId: id, actor: { type: 'system' } };
    for (const employee of await listEmployees(scope)) await followFolder(scope, employee);
    await syncSchedules(servers, scope);
  }
  await Promise.all([startSweeping(servers), scheduleBackups(servers, servers.settings.backups)]);
}
