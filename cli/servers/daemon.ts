import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Fault } from '../../domain/errors.js';
import { placeOf } from './claims.js';
import { homeFolder, logFile } from './home.js';
import { identify, isAlive, type ProcessId } from './processes.js';
import { stopping } from './shutdown.js';

const START_TIMEOUT_MS = 120_000;
const TITLES = { postgres: 'PostgreSQL', temporal: 'Temporal' };

export type DaemonName = keyof typeof TITLES;

/** An embedded server, as the home records it for other commands. The record outlives the process. */
export interface Daemon extends ProcessId {
  name: DaemonName;
  port: number;
  uiPort?: number;
}

export interface Launch {
  program: string;
  args: string[];
  options: Pick<SpawnOptions, 'uid' | 'gid' | 'env' | 'cwd'>;
  /** A folder that the program inherits, open, as descriptor 3. */
  folder?: string;
}

function recordFile(home: string, name: DaemonName): string {
  return join(homeFolder(home, 'run'), `${name}.json`);
}

export function recordedDaemon(home: string, name: DaemonName): Daemon | undefined {
  try {
    const { place, ...daemon } = JSON.parse(readFileSync(recordFile(home, name), 'utf8')) as Daemon & { place: string };
    // In a copy of a home, the record names the original's server, which is neither ours to use nor to stop.
    return place === placeOf(home) ? daemon : { ...daemon, birth: '' };
  } catch {
    return undefined; // Never started, or cut short by a power failure, which no process survived either.
  }
}

/** Starts a program in its own session, so that Ctrl-C reaches Cadre alone and Cadre stops things in order. */
export function launch(home: string, name: DaemonName, { program, args, options, folder }: Launch): ChildProcess {
  const log = openSync(logFile(home, name), 'a');
  const inherited = folder ? [openSync(folder, 'r')] : [];
  try {
    return spawn(program, args, { cwd: '/', ...options, detached: true, stdio: ['ignore', log, log, ...inherited] });
  } finally {
    for (const descriptor of [log, ...inherited]) closeSync(descriptor);
  }
}

export async function startDaemon(home: string, about: Omit<Daemon, keyof ProcessId>, how: Launch): Promise<Daemon> {
  const child = launch(home, about.name, how);
  if (!child.pid) {
    const [cause] = await once(child, 'error');
    throw new Fault('unavailable', `Cannot run ${how.program}: ${cause.code}. Install it again.`, { cause });
  }
  child.unref();
  const daemon = { ...about, pid: child.pid, birth: identify(child.pid)?.birth ?? '' };
  writeFileSync(recordFile(home, about.name), JSON.stringify({ ...daemon, place: placeOf(home) }));
  return daemon;
}

export async function waitUntilReady(home: string, daemon: Daemon, isReady: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await isReady())) {
    if (!isAlive(daemon)) throw daemonFault(home, daemon.name, 'did not start');
    if (Date.now() > deadline) throw daemonFault(home, daemon.name, 'was not ready after two minutes');
    await sleep(20, undefined, { signal: stopping });
  }
}

export function daemonFault(home: string, name: DaemonName, happened: string): Fault {
  const file = logFile(home, name);
  const ending = readFileSync(file, { encoding: 'utf8', flag: 'a+' })
    .trim()
    .slice(-1000)
    .split('\n')
    .slice(-5)
    .join('\n');
  const advice = `Mend what its log names, if anything, and run the command again. ${file} ends:`;
  return new Fault('unavailable', `The embedded ${TITLES[name]} ${happened}. ${advice}\n${ending}`);
}
