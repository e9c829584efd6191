import type { Command } from 'commander';
import { readSettings } from '../settings.js';

/** `cadre verify` and `cadre redact`. */
export function addTextCommands(program: Command): void {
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
}
