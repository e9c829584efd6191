import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import type { Logger } from 'pino';
import { Fault } from '../../domain/errors.js';
import type { Keyring } from '../../domain/keyring.js';
import type { Settings } from '../../settings.js';
import type { Database } from '../../store/database.js';
import type { TemporalTarget } from '../../temporal.config.js';
import type { Telemetry } from '../telemetry/open.js';
import { type DaemonName, daemonFault } from './daemon.js';
import { type Embedded, joinEmbedded } from './embedded.js';
import { isAlive } from './processes.js';
import { findServing } from './serving.js';
import { closeOnSignal } from './shutdown.js';

// The clients take about as long to load as the servers take to boot, so the two happen side by side.

export interface Store extends Telemetry {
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
  /** No workflow can start, and the operator has been told what to do. */
  lacksSearchAttributes: boolean;
}

/** For a command that is of no use unless workflows can start. */
export function requireSearchAttributes({ lacksSearchAttributes }: Servers): void {
  if (lacksSearchAttributes) throw new Fault('unavailable', 'Add the search attributes, and start Cadre again.');
}

/** The migrated database and its keyring, without Temporal. */
export function openStore(settings: Settings): Promise<Store> {
  return openWith(settings, settings.databaseUrl ? [] : ['postgres'], async () => {
    const { connectStore } = await import('./connect-store.js');
    return ({ daemons }, closers) => connectStore(settings, daemons.postgres, closers);
  });
}

/** Uses outside servers where the settings name them, else the home's own, which it starts if they are not running. */
export function openServers(settings: Settings): Promise<Servers> {
  const names: DaemonName[] = [];
  if (!settings.temporalAddress) names.push('temporal');
  if (!settings.databaseUrl) names.push('postgres');
  return openWith(settings, names, async () => {
    const { connectStore } = await import('./connect-store.js');
    const { connectWorkflows } = await import('./connect-workflows.js');
    return async ({ daemons, started }, closers) => {
      // Whoever starts the servers is about to need a worker, but for `cadre start`, which has forked one.
      if (started && !findServing(settings.home)) await import('./worker.js');
      const store = await connectStore(settings, daemons.postgres, closers);
      return { ...store, ...(await connectWorkflows(store, daemons.temporal, closers)) };
    };
  });
}

/** The clients to close at the end. */
export type Closers = (() => Promise<void>)[];

async function openWith<T>(
  settings: Settings,
  names: DaemonName[],
  load: () => Promise<(embedded: Embedded, closers: Closers) => Promise<T>>,
): Promise<T & Pick<Store, 'owned' | 'lost' | 'close'>> {
  const [embedded, connect] = await Promise.all([joinEmbedded(settings, names), load()]);
  const closers: Closers = [];
  const closing = new AbortController();
  const close = closeOnSignal(async () => {
    closing.abort();
    await Promise.allSettled(closers.map((closeClient) => closeClient()));
    await embedded.leave();
  });
  try {
    const connected = await connect(embedded, closers);
    const lost = watch(settings.home, embedded.daemons, closing.signal);
    lost.catch(() => {}); // A caller need not listen.
    return { ...connected, owned: embedded.started, lost, close };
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
