import { type Command, InvalidArgumentError } from 'commander';
import { readSettings } from '../settings.js';

/** Takes the id out of what is given, so that the address of a run's page will do. */
function idLike(pattern: RegExp, advice: string): (given: string) => string {
  return (given) => {
    const [id] = pattern.exec(given.toLowerCase()) ?? [];
    if (!id) throw new InvalidArgumentError(advice);
    return id;
  };
}

const runId = idLike(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/, "Give a run's id, or the address of its page.");
const traceId = idLike(/\b[\da-f]{32}\b/, "A trace's id is 32 hexadecimal digits.");

/** `cadre log` and `cadre doctor`. Neither starts a server, or needs one to answer. */
export function addOperatorCommands(program: Command): void {
  program
    .command('log')
    .description("print Cadre's log, with the errors' own words, which it holds encrypted")
    .argument('[file]', "a saved log, or - for standard input (default: the home's)")
    .option('--run <id>', "only the lines of one run: its id, or its page's address", runId)
    .option('--trace <id>', 'only the lines of one trace', traceId)
    .action(async (file, options) => {
      process.exitCode = await (await import('./commands/log.js')).log(readSettings(), file, options);
    });

  program
    .command('doctor')
    .description('check the servers, keys, workers, schedules, connections, sandbox and backups, and change nothing')
    .option('--json', 'print {ok, findings}')
    .action(async (options) => (await import('./commands/doctor.js')).doctor(options));
}
