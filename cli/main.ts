#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command, CommanderError, Option } from 'commander';
import { Fault } from '../domain/errors.js';
import { SUBJECT_KINDS } from '../domain/names.js';
import { RECORD_KINDS } from '../domain/records.js';
import { EXPORT_TEMPLATES } from '../integrations/sources/exports/templates.js';
import { packageRoot, readSettings } from '../settings.js';
import { addAccessCommands } from './access-commands.js';
import { existingFolder, isoDate, writableFile } from './arguments.js';
import { addDataCommands } from './data-commands.js';
import { addEmployeeCommands } from './employee-commands.js';
import { addEvalCommands } from './eval-commands.js';
import { asService, withServers, withStore } from './launch.js';
import { addOperatorCommands } from './operator-commands.js';
import { forkWorker } from './servers/fork-worker.js';
import { beginServing } from './servers/serving.js';
import { closeAll, stopping } from './servers/shutdown.js';
import { addSkillCommands } from './skill-commands.js';

const { version, description } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
const program = new Command('cadre').description(description).version(version).exitOverride();

program
  .command('start')
  .description('run everything: the servers, the worker, the schedules and the portal')
  .action(async () => {
    const serving = await beginServing(readSettings().home);
    console.error('Starting Cadre…');
    const startWorker = forkWorker();
    await withServers(
      () => import('./commands/start.js'),
      ({ start }, servers) => start(servers, serving, startWorker),
    );
  });

program
  .command('api')
  .description('run the portal and the API alone')
  .action(() =>
    asService(
      () => import('./commands/api.js'),
      ({ api }, servers) => api(servers),
    ),
  );

program
  .command('worker')
  .description('run a worker alone')
  .action(() =>
    asService(
      () => import('./commands/worker.js'),
      ({ worker }, servers) => worker(servers),
    ),
  );

program
  .command('migrate')
  .description('bring the database up to this release, as every other command does first, and end')
  .action(() =>
    withStore(
      async () => {},
      async () => {
        console.log('The database is up to date.');
        return 0;
      },
    ),
  );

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

program
  .command('verify')
  .description('check the figures in texts against facts')
  .requiredOption('--jsonl', 'read {text, facts} and write {grounded, problems}, one for each line')
  .action(async () => {
    process.exitCode = await (await import('./commands/verify.js')).verify();
  });

program
  .command('redact')
  .description('mask the names and private details in a text, as they are masked for a model')
  .argument('[file]', 'default: standard input')
  .option('--jsonl', 'read {text} and write {text, spans, restored}, one for each line')
  .action(async (file, options) => {
    process.exitCode = await (await import('./commands/redact.js')).redact(readSettings(), file, options);
  });

addSkillCommands(program);
addEmployeeCommands(program);
addAccessCommands(program);
addEvalCommands(program);
addDataCommands(program);
addOperatorCommands(program);

/** 1 where the work failed, and 2 for bad usage or input. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2; // It has printed its own message.
  if (!stopping.aborted) console.error(error instanceof Fault ? error.message : error);
  return error instanceof Fault && (error.kind === 'invalid' || error.kind === 'not_found') ? 2 : 1;
}

// A reader that has seen enough, such as `head`, is no reason to leave the servers running.
process.stdout.on('error', () => {});
try {
  await program.parseAsync();
  await closeAll();
} catch (error) {
  process.exitCode = report(error);
  await closeAll();
  // What a failed start has left open, such as a worker's connection, would keep alive a process that does nothing.
  setTimeout(() => process.exit(), 1000).unref();
}
