import type { Keyring } from '../../domain/keyring.js';
import { limitPrivateHosts } from '../../integrations/address-guard.js';
import type { Settings } from '../../settings.js';
import { openDatabase } from '../../store/database.js';
import { migrate } from '../../store/migrate.js';
import { openTelemetry } from '../telemetry/open.js';
import type { Daemon } from './daemon.js';
import { loadKeyring } from './keyring-file.js';
import { openLog } from './log.js';
import type { Closers, Store } from './open.js';
import { postgresUrl } from './postgres.js';

export type ConnectedStore = Omit<Store, 'owned' | 'lost' | 'close'>;

export async function databaseUrlOf(settings: Settings, embedded: Daemon | undefined): Promise<string> {
  return embedded ? postgresUrl(settings.home, embedded) : (settings.databaseUrl as string);
}

export async function connectStore(
  settings: Settings,
  embedded: Daemon | undefined,
  closers: Closers,
): Promise<ConnectedStore> {
  limitPrivateHosts(settings.privateHosts);
  let keyring: Keyring | undefined;
  const log = openLog(settings, () => keyring, closers);
  const databaseUrl = await databaseUrlOf(settings, embedded);
  for (const migration of await migrate(databaseUrl)) log.info({ migration }, 'Applied a migration');
  const db = openDatabase(databaseUrl, (err) => log.warn({ err }, 'A database connection broke'));
  closers.push(() => db.$disconnect());
  keyring = await loadKeyring(settings, db);
  return { settings, db, databaseUrl, log, keyring, ...(await openTelemetry(settings, log, closers)) };
}
