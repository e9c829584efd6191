import { Argument, type Command } from 'commander';
import { SUBJECT_KINDS } from '../domain/names.js';
import { withServers, withStore } from './launch.js';

/** An organization's settings, aliases, kill switch and models. */
export function addOrganizationCommands(program: Command): void {
  program
    .command('settings')
    .description("show the organization's settings, or change one")
    .argument('[name]', 'such as timeZone, dateOrder or rates.EUR')
    .argument('[value]', 'as YAML; null clears it')
    .action((name, value) =>
      withServers(
        () => import('./commands/settings.js'),
        ({ settings }, servers) => settings(servers, name, value),
      ),
    );

  program
    .command('alias')
    .description('confirm that two names are one client, project or person, or list the aliases')
    .addArgument(new Argument('[kind]').choices(SUBJECT_KINDS))
    .argument('[alias]', 'the old name, or the other spelling')
    .argument('[name]', 'the name to use')
    .option('--remove', 'forget the alias')
    .action((kind, alias, name, { remove }) =>
      withStore(
        () => import('./commands/alias.js'),
        (command, store) => command.alias(store, { kind, alias, name, remove }),
      ),
    );

  program
    .command('halt')
    .description('the kill switch: stop all runs and deliveries, in CADRE_ORG or else in every organization')
    .action(() =>
      withStore(
        () => import('./commands/kill-switch.js'),
        ({ halt }, store) => halt(store),
      ),
    );

  program
    .command('resume')
    .description('turn the kill switch off, and send what it held back')
    .action(() =>
      withServers(
        () => import('./commands/kill-switch.js'),
        ({ resume }, servers) => resume(servers),
      ),
    );

  program
    .command('model')
    .description('list the model connections, and who signed for each')
    .option('--test', 'also send each one a greeting')
    .action((options) =>
      withStore(
        () => import('./commands/model.js'),
        ({ model }, store) => model(store, options),
      ),
    );
}
