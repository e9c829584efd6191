import type { Command } from 'commander';
import { readSettings } from '../settings.js';
import { withStore } from './launch.js';

const email = (text: string): string => text.trim().toLowerCase();

/** `cadre token`, `cadre user`, `cadre keys` and `cadre audit`. */
export function addAccessCommands(program: Command): void {
  const tokens = () => import('./commands/token.js');
  const token = program.command('token').description('print a new API token, or list or revoke tokens');
  token
    .command('create', { isDefault: true })
    .description('print a new API token that acts as an owner of the organization')
    .option('--name <name>', 'what it is for', 'Command line')
    .action(({ name }) => withStore(tokens, ({ create }, store) => create(store, name)));
  token
    .command('list')
    .description("list the organization's tokens")
    .action(() => withStore(tokens, ({ list }, store) => list(store)));
  token
    .command('revoke <id>')
    .description('revoke a token')
    .action((id) => withStore(tokens, ({ revoke }, store) => revoke(store, id)));

  const users = () => import('./commands/user.js');
  const user = program.command('user').description('list people, reset a password, or erase a person');
  user
    .command('list')
    .description('list everybody who has an account')
    .action(() => withStore(users, ({ list }, store) => list(store)));
  user
    .command('setup')
    .description('print a one-time link that makes the first account: a platform admin and owner')
    .action(() => withStore(users, ({ setup }, store) => setup(store)));
  for (const [name, description] of [
    ['reset', 'print a one-time link that sets a new password'],
    ['promote', 'make a person a platform admin'],
    ['erase', 'remove a person, and erase their name and email from the audit log for good'],
  ] as const) {
    user
      .command(name)
      .description(description)
      .argument('<email>', "the person's email", email)
      .action((address) => withStore(users, (commands, store) => commands[name](store, address)));
  }

  const keyCommands = () => import('./commands/keys.js');
  const keys = program.command('keys').description("rotate the keyring, or make the API's");
  keys
    .command('api')
    .description('print a keyring for `cadre api`, which can seal credentials but not open them')
    .option('--out <file>', 'write it to this file')
    .action(async ({ out }) => {
      process.exitCode = (await import('./commands/keys-api.js')).apiKeys(readSettings(), out);
    });
  keys
    .command('rotate')
    .description('add a key to the keyring, and seal every stored secret with it')
    .option('--api-out <file>', "also renew the API's keyring in this file")
    .action(({ apiOut }) => withStore(keyCommands, ({ rotate }, store) => rotate(store, apiOut)));
  keys
    .command('reseal')
    .description('seal every stored secret with the newest key, after you have added one yourself')
    .action(() => withStore(keyCommands, ({ reseal }, store) => reseal(store)));

  program
    .command('audit')
    .description('check the audit log')
    .command('verify')
    .description("check every organization's log, and name the first entry that was altered, moved or removed")
    .action(() =>
      withStore(
        () => import('./commands/audit.js'),
        ({ verify }, store) => verify(store),
      ),
    );
}
