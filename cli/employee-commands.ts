import { basename, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Starter } from '../integrations/employee-starters.js';
import { withServers } from './launch.js';

const KINDS: Starter['kind'][] = ['analyst', 'team'];

function label(text: string): string {
  if (/^[^\p{Cc}]{1,120}$/u.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('Give one line of at most 120 characters.');
}

/** `cadre employee new` and `cadre employee apply`. */
export function addEmployeeCommands(program: Command): void {
  const employee = program.command('employee').description('write an employee as a folder, and put it to work');
  employee
    .command('new')
    .description('write a whole, commented pack to start from. Nothing is overwritten')
    .argument('<folder>', "new or empty; its name is the employee's name in commands")
    .addOption(
      new Option('--kind <kind>', 'an analyst has a scorecard and a daily run; a team employee takes tasks')
        .choices(KINDS)
        .default('analyst'),
    )
    .option('--name <name>', "what people call it (default: from the folder's name)", label)
    .option('--team <team>', 'the team that it is hired into', label)
    .action(async (path, { kind, name, team }) => {
      const folder = resolve(path);
      const { slugOf } = await import('./employee-folder.js');
      const { titleOf } = await import('../domain/staff/roles.js');
      const { writeStarter } = await import('../integrations/employee-starters.js');
      slugOf(folder);
      await writeStarter(folder, { kind, team, name: name ?? titleOf(basename(folder)) });
      console.log(`Wrote ${folder}. Its README.md says what each file sets. Edit them, and then run:`);
      console.log(`  cadre employee apply ${path}`);
    });

  employee
    .command('apply')
    .description('check a folder, show its diff, run its evals, and save it as the next version')
    .argument('<folder>')
    .option('--dry-run', 'do all but save')
    .option('--replay', 'also show what the last month would have looked like')
    .option('--with-model', 'in the replay, have a model write the latest drafts on each side')
    .option('--json', 'print the outcome as JSON')
    .action(async (path, options) => {
      // Before any server starts, so that a typing mistake is answered at once.
      const folder = await (await import('./employee-folder.js')).readToApply(resolve(path));
      await withServers(
        () => import('./commands/employee-apply.js'),
        ({ apply }, servers) => apply(servers, folder, options),
      );
    });
}
