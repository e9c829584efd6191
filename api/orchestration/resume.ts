import type { Settings } from '../../settings.js';
import { listEmployees } from '../../store/employees.js';
import { listOrganizations } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import type { Workflows } from './analyses.js';
import { scheduleBackups } from './backups.js';
import { startSweeping, syncSchedules } from './schedules.js';
import { followFolder } from './staffing.js';

type Deployment = Workflows & Pick<Scope, 'db' | 'keyring'> & { settings: Settings };

async function everyScope({ db, keyring }: Deployment): Promise<Scope[]> {
  const organizations = await listOrganizations(db);
  return organizations.map(({ id }) => ({ db, keyring, organizationId: id, actor: { type: 'system' } }));
}

/** At start-up, brings built-in employees up to this release, and sets the deployment's own Schedules going. */
export async function resumeOrganizations(servers: Deployment): Promise<void> {
  for (const scope of await everyScope(servers))
    for (const employee of await listEmployees(scope)) await followFolder(scope, employee);
  await Promise.all([startSweeping(servers), scheduleBackups(servers, servers.settings.backups)]);
}

/** Then brings the employees' Schedules up to PostgreSQL. A Temporal that has just booted takes a second to describe one. */
export async function resumeSchedules(servers: Deployment): Promise<void> {
  for (const scope of await everyScope(servers)) await syncSchedules(servers, scope);
}
