import { requireFullKeyring } from '../../domain/keyring.js';
import { printable } from '../../domain/report/tokens.js';
import { counted } from '../../domain/report/words.js';
import { findBackup, restoreRepositories } from '../../integrations/backup-folder.js';
import type { Settings } from '../../settings.js';
import { loadTables, refuseNewer } from '../../store/backup/load.js';
import { databaseUrlOf } from '../servers/connect-store.js';
import { joinEmbedded } from '../servers/embedded.js';
import { keyringFor } from '../servers/keyring-file.js';
import { openStore } from '../servers/open.js';
import { verify } from './audit.js';

const NEXT = `No employee runs or sends yet. Start Cadre, and settle in the inbox what may have been sent since the backup.
Then: cadre resume`;

export async function restore(settings: Settings, folder: string): Promise<number> {
  const backup = await findBackup(folder);
  const { path, manifest } = backup;
  refuseNewer(manifest);
  const keyring = keyringFor(settings, manifest.keyChecks, 'backup');
  requireFullKeyring(keyring, 'A restore');

  // Not `openStore`, which would give the empty database the newest schema.
  const { postgres } = (await joinEmbedded(settings, settings.databaseUrl ? [] : ['postgres'])).daemons;
  const url = await databaseUrlOf(settings, postgres);
  const halt = await loadTables(url, path, manifest, keyring, () => restoreRepositories(settings, backup));

  const store = await openStore(settings);
  console.log(`Restored ${path}, as things stood at ${manifest.takenAt.slice(0, 16).replace('T', ' ')} UTC.`);
  for (const { name, held, unknown } of halt)
    console.log(
      printable(
        `${name} is halted, with ${counted(held, 'pending approval')} and ${counted(unknown, 'unknown send')}.`,
      ),
    );
  console.log('\nThe audit log:');
  const status = await verify(store);
  console.log(`\n${NEXT}`);
  return status;
}
