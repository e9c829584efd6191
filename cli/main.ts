#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { Fault } from '../domain/errors.js';
import { packageRoot } from '../settings.js';
import { addAccessCommands } from './access-commands.js';
import { addAnalystCommands } from './analyst-commands.js';
import { addDataCommands } from './data-commands.js';
import { addEmployeeCommands } from './employee-commands.js';
import { addEvalCommands } from './eval-commands.js';
import { addOperatorCommands } from './operator-commands.js';
import { addOrganizationCommands } from './organization-commands.js';
import { addServerCommands } from './server-commands.js';
import { closeAll, stopping } from './servers/shutdown.js';
import { addSkillCommands } from './skill-commands.js';
import { addTextCommands } from './text-commands.js';

const { version, description } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
const program = new Command('cadre').description(description).version(version).exitOverride();

addServerCommands(program);
addAnalystCommands(program);
addOrganizationCommands(program);
addTextCommands(program);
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
