import { DefaultLogger, makeTelemetryFilterString, Runtime } from '@temporalio/worker';
import { logSdkEntry } from '../telemetry/temporal-worker.js';
import type { Store } from './open.js';
import { freePort, HOST } from './ports.js';
import { isServer } from './shutdown.js';

const PROMETHEUS_NAMES = { countersTotalSuffix: true, unitSuffix: true, useSecondsForDurations: true };

let installed: Promise<string | undefined> | undefined;

async function install({ log, settings }: Store): Promise<string | undefined> {
  const logger = new DefaultLogger(log.isLevelEnabled('debug') ? 'DEBUG' : 'INFO', (entry) => logSdkEntry(log, entry));
  const logging = { filter: makeTelemetryFilterString({ core: 'WARN', other: 'ERROR' }), forward: {} };
  // The SDK serves its metrics itself. Cadre's listener passes them on, so that a process has one address to scrape.
  const bindAddress = settings.monitor && isServer() ? `${HOST}:${await freePort()}` : undefined;
  const metrics = bindAddress ? { prometheus: { bindAddress, ...PROMETHEUS_NAMES } } : undefined;
  Runtime.install({ logger, telemetryOptions: { logging, metrics }, shutdownSignals: [] });
  return bindAddress && `http://${bindAddress}/metrics`;
}

/** Sets up Temporal's runtime, of which a process has one. Gives the address of its metrics, if they are wanted. */
export function installRuntime(store: Store): Promise<string | undefined> {
  installed ??= install(store);
  return installed;
}
