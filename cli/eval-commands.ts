import { type Command, Option } from 'commander';
import { readSettings } from '../settings.js';
import { isoDate, writableFile } from './arguments.js';
import { withServers, withStore } from './launch.js';

export function addEvalCommands(program: Command): void {
  program
    .command('eval')
    .description("run the cases of skills and employees: a folder's, a hired employee's, or all that ship with Cadre")
    .argument('[folder]', "an employee's or a skill's folder, or a folder of those")
    .option(
      '--employee <name>',
      "run a hired employee's pack, and make that its baseline. With a folder, use its models",
    )
    .option('--no-model', 'skip the cases that need a model')
    .addOption(
      new Option('--update', "make a folder's cases expect the ratings and flags that now come out").conflicts(
        'employee',
      ),
    )
    .option('--json', 'print the results as JSON')
    .action(async (folder, options) => {
      const settings = readSettings();
      const load = () => import('./commands/eval.js');
      const needsServers = folder
        ? options.model && (options.employee || settings.model)
        : options.employee || (options.model && settings.model);
      if (needsServers)
        await withServers(load, ({ evaluateCommand }, servers) => evaluateCommand(folder, options, servers));
      else process.exitCode = await (await load()).evaluateCommand(folder, options);
    });

  program
    .command('export')
    .description('write the review record (input, draft and human edit) as masked JSON Lines')
    .option('--employee <name>', 'default: all')
    .option('--from <date>', 'the first day of deciding', isoDate)
    .option('--to <date>', 'the last day', isoDate)
    .option('--out <file>', 'default: standard output', writableFile)
    .action((options) =>
      withStore(
        () => import('./commands/export.js'),
        ({ exportRecord }, store) => exportRecord(store, options),
      ),
    );
}
