import { join } from 'node:path';
import type { Settings } from '../../settings.js';
import { addClaim, claimAlone, dropClaim, liveClaims, withLock } from './claims.js';
import { type Daemon, type DaemonName, recordedDaemon } from './daemon.js';
import { homeFolder } from './home.js';
import { startPostgres } from './postgres.js';
import { endProcess, isAlive, signalProcess } from './processes.js';
import { closeOnSignal, stopping } from './shutdown.js';
import { startTemporal } from './temporal.js';

const STARTERS = { postgres: startPostgres, temporal: startTemporal };

/** SIGINT is PostgreSQL's fast shutdown. Temporal syncs every write, so it has nothing to save. */
const STOP_SIGNALS = { postgres: 'SIGINT', temporal: 'SIGKILL' } as const;

export interface Embedded {
  /** Running, but perhaps not yet ready. */
  daemons: Partial<Record<DaemonName, Daemon>>;
  /** Whether this call started any of them. */
  started: boolean;
  leave(): Promise<void>;
}

/**
 * Joins the users of the home's embedded servers, starting those of `names` that are not running.
 * The last user to leave stops them, whoever started them, so that no command loses them to another's end.
 */
export async function joinEmbedded(settings: Settings, names: DaemonName[]): Promise<Embedded> {
  if (names.length === 0) return { daemons: {}, started: false, leave: async () => {} };
  const { home } = settings;
  const { lock, users } = claimFolders(home);
  const daemons: Embedded['daemons'] = {};
  let claim: string | undefined;
  let started = false;

  async function ensure(name: DaemonName): Promise<void> {
    const found = running(home).find((daemon) => daemon.name === name);
    started ||= !found;
    daemons[name] = found ?? (await STARTERS[name](settings));
  }

  async function enter(): Promise<void> {
    await stopIfUnused(home); // Servers without a user were left by a process that was killed.
    claim = addClaim(users);
    // Both settle before the lock is freed, so that one's failure cannot leave the other half started.
    const results = await Promise.allSettled(names.map(ensure));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  /** For an exit that cannot wait, such as an uncaught error. */
  function leaveAtOnce(): void {
    if (claim) dropClaim(claim);
    if (!claimAlone(lock) || liveClaims(users).length > 0) return;
    for (const daemon of running(home)) signalProcess(daemon, STOP_SIGNALS[daemon.name]);
  }

  const leave = closeOnSignal(async () => {
    await entering.catch(() => {});
    if (claim) {
      dropClaim(claim);
      await clearLeftovers(home);
    }
    process.off('exit', leaveAtOnce);
  });
  process.on('exit', leaveAtOnce);
  const entering = withLock(lock, enter, stopping);
  try {
    await entering;
    return { daemons, started, leave };
  } catch (error) {
    await leave();
    throw error;
  }
}

/** Stops the home's servers unless a living process uses them. */
export function clearLeftovers(home: string): Promise<void> {
  return withLock(claimFolders(home).lock, () => stopIfUnused(home));
}

async function stopIfUnused(home: string): Promise<void> {
  if (liveClaims(claimFolders(home).users).length > 0) return;
  await Promise.all(running(home).map((daemon) => endProcess(daemon, STOP_SIGNALS[daemon.name])));
}

function claimFolders(home: string): { lock: string; users: string } {
  const run = homeFolder(home, 'run');
  return { lock: join(run, 'lock'), users: join(run, 'users') };
}

function running(home: string): Daemon[] {
  const recorded = [recordedDaemon(home, 'postgres'), recordedDaemon(home, 'temporal')];
  return recorded.filter((daemon) => daemon !== undefined).filter(isAlive);
}
