import { pruneBackups, writeBackup } from '../integrations/backup-folder.js';
import { raiseAlert, resolveAlerts } from '../store/actions/alerts.js';
import { inChange } from '../store/audit/change.js';
import { dumpTables } from '../store/backup/dump.js';
import { listOrganizations } from '../store/organizations.js';
import { activityPulse, type Services, scopeOf, supervise } from './supervise.js';

const FAILED = {
  title: "Today's backup could not be taken",
  message: 'Earlier backups are kept. On the server, run cadre backup, which says what is wrong.',
};

async function take({ settings, databaseUrl }: Services): Promise<void> {
  const { folder, kept } = settings.backups;
  await writeBackup(settings, folder, true, (into) => dumpTables(databaseUrl, into, activityPulse().signal));
  await pruneBackups(folder, kept);
}

/** A backup is the deployment's, so it is told to the operator's own organization and to no other tenant. */
async function report(services: Services, taken: boolean): Promise<void> {
  const organizations = await listOrganizations(services.db);
  const [only, another] = organizations.filter(({ demo }) => !demo);
  const own = organizations.find(({ slug }) => slug === services.settings.organization) ?? (!another && only);
  if (!own) return;
  const key = new Date().toISOString().slice(0, 10);
  await inChange(scopeOf(services, { organizationId: own.id }), async (change) => {
    if (taken) await resolveAlerts(change, { kind: 'backup_failed' });
    else await raiseAlert(change, { kind: 'backup_failed', key, ...FAILED, tell: 'operations' });
  });
}

export function backupActivities(services: Services) {
  return {
    takeBackup: (): Promise<void> => supervise(services, () => take(services)),
    reportBackup: (taken: boolean): Promise<void> => supervise(services, () => report(services, taken)),
  };
}
