import { counted } from '../../domain/report/words.js';
import { writeBackup } from '../../integrations/backup-folder.js';
import { dumpTables } from '../../store/backup/dump.js';
import type { Store } from '../servers/open.js';
import { stopping } from '../servers/shutdown.js';

export async function backup({ settings, databaseUrl }: Store, folder = settings.backups.folder): Promise<number> {
  const { path, manifest } = await writeBackup(settings, folder, false, (into) =>
    dumpTables(databaseUrl, into, stopping),
  );
  const rows = manifest.tables.reduce((sum, table) => sum + table.rows, 0);
  const keyring = 'file' in settings.keys ? settings.keys.file : 'the value of CADRE_KEYS';
  console.log(path);
  console.error(`Backed up ${counted(rows, 'row')}. The keyring is not in it, and a restore cannot do without it.`);
  console.error(`Keep a copy of ${keyring} in another place than the backups, such as a password manager.`);
  return 0;
}
