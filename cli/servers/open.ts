import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import type { Logger } from 'pino';
import type { Keyring } from '../../domain/keyring.js';
import type { Settings } from '../../settings.js';
import type { Database } from '../../store/database.js';
import type { TemporalTarget } from '../../temporal.config.js';
import { type DaemonName, daemonFault } from './daemon.js';
import { type Embedded, joinEmbedded } from './embedded.js';
import { isAlive } from './processes.js';
import { closeOnSignal } from './shutdown.js';

// The clients take about as long to load as the servers take to boot, so they are imported once the servers are spawned.

export interface Store {
  settings: Settings;
  db: Database;
  databaseUrl: string;
  keyring: Keyring;
  log: Logger;
  /** Whether this process started an embedded server. */
  owned: boolean;
  /** Rejects if an embedded server dies before `close`. Race it with whatever would otherwise wait for ever. */
  lost: Promise<never>;
  close(): Promise<void>;
}

export interface Servers extends Store {
  temporal: Client;
  temporalTarget: TemporalTarget;
  temporalAddress: string;
  temporalUiUrl: string | undefined;
  namespace: string;
  taskQueue: string;
}

/** The migrated database and its keyring, without Temporal. */
export function openStore(settings: Settings): Promise<Store> {
  return openWith(settings, settings.databaseUrl ? [] : ['postgres'], async (daemons, closers) => {
    const { connectStore } = await import('./connect-store.js');
    return connectStore(settings, daemons.postgres, closers);
  });
}

/** Uses outside servers where the settings name them, else the home's own, which it starts if they are not running. */
export function openServers(settings: Settings): Promise<Servers> {
  const names: DaemonName[] = [];
  if (!settings.temporalAddress) names.push('temporal');
  if (!settings.databaseUrl) names.push('postgres');
  return openWith(settings, names, async (daemons, closers) => {
    const [{ connectStore }, { connectWorkflows }] = await Promise.all([
      import('./connect-store.js'),
      import('./connect-workflows.js'),
    ]);
    const store = await connectStore(settings, daemons.postgres, closers);
    return { ...store, ...(await connectWorkflows(store, daemons.temporal, closers)) };
  });
}

/** What to close at the end, in the order in which it was opened. */
export type Closers = (() => Promise<void>)[];

async function openWith<T>(
  settings: Settings,
  names: DaemonName[],
  connect: (daemons: Embedded['daemons'], closers: Closers) => Promise<T>,
): Promise<T & Pick<Store, 'owned' | 'lost' | 'close'>> {
  const { daemons, started, leave } = await joinEmbedded(settings, names);
  const closers: Closers = [];
  const closing = new AbortController();
  const close = closeOnSignal(async () => {
    closing.abort();
    await Promise.allSettled(closers.map((closeClient) => closeClient()));
    await leave();
  });
  try {
    const connected = await connect(daemons, closers);
    const lost = watch(settings.home, daemons, closing.signal);
    lost.catch(() => {}); // A caller need not listen.
    return { ...connected, owned: started, lost, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function watch(home: string, daemons: Embedded['daemons'], closing: AbortSignal): Promise<never> {
  while (!closing.aborted) {
    const dead = Object.values(daemons).find((daemon) => !isAlive(daemon));
    if (dead) throw daemonFault(home, dead.name, 'stopped unexpectedly');
    await sleep(500, undefined, { ref: false });
  }
  return new Promise(() => {});
}
