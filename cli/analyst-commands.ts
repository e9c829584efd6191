import { Argument, type Command, Option } from 'commander';
import { RECORD_KINDS } from '../domain/records.js';
import { EXPORT_TEMPLATES } from '../integrations/sources/exports/templates.js';
import { readSettings } from '../settings.js';
import { existingFolder, isoDate, writableFile } from './arguments.js';
import { withServers, withStore } from './launch.js';

/** The commands that run an analyst, or show what it would read. */
export function addAnalystCommands(program: Command): void {
  program
    .command('analyze')
    .description('analyze a folder of exports, and print the brief')
    .argument('<folder>', 'QuickBooks, time tracker and Jira exports, as CSV or XLSX', existingFolder)
    .option('--date <date>', 'the day to analyze, as YYYY-MM-DD (default: today)', isoDate)
    .option('--employee <name>', "an employee's name, or the path of its folder", 'ops-analyst')
    .option('--json', 'print the results as JSON')
    .addOption(new Option('--markdown', 'print the brief as Markdown').conflicts('json'))
    .option('--html <file>', 'also write the brief as one page with charts', writableFile)
    .action((folder, options) =>
      withServers(
        () => import('./commands/analyze.js'),
        ({ analyze }, servers) => analyze(servers, folder, options),
      ),
    );

  program
    .command('ask')
    .description('ask an employee about its latest analysis')
    .argument('<question>', 'in quotes')
    .option('--employee <name>', 'default: the first hired')
    .option('-c, --continue', 'follow up on the last question asked here')
    .option('--json', 'print the answer as JSON')
    .action((question, options) =>
      withServers(
        () => import('./commands/ask.js'),
        ({ ask }, servers) => ask(servers, question, options),
      ),
    );

  program
    .command('sources')
    .description('test the live sources and show what each file is recognized as, without running an analysis')
    .argument('[folder]', 'default: the connected sources', existingFolder)
    .option('--connection <name>', 'read one live source, with its default scope')
    .addOption(new Option('--rows <kind>', 'print the records of one kind as JSON lines').choices(RECORD_KINDS))
    .option('--from <date>', 'with --rows, the first day', isoDate)
    .option('--to <date>', 'with --rows, the last day', isoDate)
    .action((folder, options) =>
      withStore(
        () => import('./commands/sources.js'),
        ({ sources }, store) => sources(store, folder, options),
      ),
    );

  program
    .command('extract')
    .description('print the text of an attachment, read in the sandbox, or why it is skipped')
    .argument('<file>', 'a PDF, CSV or XLSX file, or an image')
    .option('--json', 'print {status, text} or {status, reason}')
    .action(async (file, options) => {
      process.exitCode = await (await import('./commands/extract.js')).extract(readSettings(), file, options);
    });

  program
    .command('template')
    .description('print a blank CSV file for a list that you keep yourself')
    .addArgument(new Argument('<name>').choices(Object.keys(EXPORT_TEMPLATES)))
    .action((name: keyof typeof EXPORT_TEMPLATES) => void process.stdout.write(EXPORT_TEMPLATES[name]));
}
