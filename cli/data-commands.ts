import { resolve } from 'node:path';
import type { Command } from 'commander';
import { readSettings } from '../settings.js';
import { withStore } from './launch.js';

const absolute = (path: string): string => resolve(path);

/** `cadre backup` and `cadre restore`. */
export function addDataCommands(program: Command): void {
  program
    .command('backup')
    .description('back up the database and the embedded repositories, while Cadre runs or not')
    .argument('[folder]', 'where to put it (default: CADRE_BACKUPS, or backups in the home)', absolute)
    .action((folder) =>
      withStore(
        () => import('./commands/backup.js'),
        ({ backup }, store) => backup(store, folder),
      ),
    );

  program
    .command('restore')
    .description('fill a new home or an empty database from a backup, with the kill switch on')
    .argument('<folder>', 'a backup, or a folder of them to take the newest from', absolute)
    .action(async (folder) => {
      process.exitCode = await (await import('./commands/restore.js')).restore(readSettings(), folder);
    });
}
