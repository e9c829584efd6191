import { resolve } from 'node:path';
import type { Command } from 'commander';
import { readSettings } from '../settings.js';
import { writableFile } from './arguments.js';
import { withServers, withStore } from './launch.js';

const absolute = (path: string): string => resolve(path);

function addCareCommands(program: Command): void {
  const load = () => import('./commands/data.js');
  const data = program.command('data').description('set retention, and export or erase an organization or a person');
  const ofPerson = (name: string): Command =>
    data
      .command(name)
      .option('--name <name>', "the person's name; repeat it for each spelling", (one, all: string[] = []) => [
        ...all,
        one,
      ])
      .option('--email <email>', "the person's email");

  data
    .command('retention')
    .description('show or change for how long each kind of data is kept')
    .argument('[changes...]', 'such as modelTexts=30 or messages=forever')
    .action((changes) => withStore(load, ({ retention }, store) => retention(store, changes)));
  ofPerson('export')
    .description("write the organization's data, or one person's details, as a ZIP")
    .argument('<file>', 'such as export.zip', writableFile)
    .action((file, options) => withStore(load, ({ exportData }, store) => exportData(store, file, options)));
  ofPerson('erase-person')
    .description("show where the organization's data names a person, and with --confirm erase the name for good")
    .option('--remove-uploads', 'also delete the uploaded exports that name them')
    .option('--confirm <words>', '"erase NAME"')
    .action((options) => withStore(load, ({ erasePerson }, store) => erasePerson(store, options)));
  data
    .command('erase-organization')
    .description('erase an organization for good; its kill switch must be on')
    .argument('<slug>', 'its short name')
    .option('--confirm <words>', '"erase SLUG"')
    .action((slug, options) =>
      withServers(load, ({ eraseOrganization }, servers) => eraseOrganization(servers, slug, options)),
    );
}

/** `cadre data`, `cadre backup` and `cadre restore`. */
export function addDataCommands(program: Command): void {
  addCareCommands(program);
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
