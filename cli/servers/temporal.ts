import { connect } from 'node:net';
import type { Settings } from '../../settings.js';
import { type Daemon, recordedDaemon, startDaemon, waitUntilReady } from './daemon.js';
import { homeFolder } from './home.js';
import { freePort, HOST } from './ports.js';
import { findTemporalBinary } from './temporal-binary.js';

const DYNAMIC_CONFIG = {
  'frontend.enableServerVersionCheck': false,
  'system.enableActivityEagerExecution': true,
  // With the defaults of these three, every task waits for a poll and the shortest timer takes a second.
  'history.transferProcessorMaxPollRPS': 1000,
  'history.timerProcessorMaxPollRPS': 1000,
  'history.timerProcessorMaxTimeShift': '20ms',
  // One machine's few pollers would otherwise be spread over four partitions.
  'matching.numTaskqueueReadPartitions': 1,
  'matching.numTaskqueueWritePartitions': 1,
  // Retention is raised just after the first start, and must be in force before the first run ends.
  'system.namespaceCacheRefreshInterval': '500ms',
};

export async function startTemporal(settings: Settings, fixedPort?: number): Promise<Daemon> {
  const { home, temporalNamespace } = settings;
  const program = await findTemporalBinary(settings);
  const folder = homeFolder(home, 'temporal');
  const port = fixedPort ?? (await freePort());
  // The same port as last time, if it is free, keeps links to the UI working.
  const uiPort = await freePort(recordedDaemon(home, 'temporal')?.uiPort);
  const args = [
    ...['server', 'start-dev', '--ip', HOST, '--port', `${port}`, '--ui-port', `${uiPort}`, '--log-level', 'error'],
    ...['--namespace', temporalNamespace, '--db-filename', 'temporal.db'],
    ...['--sqlite-pragma', 'journal_mode=WAL', '--sqlite-pragma', 'synchronous=FULL'],
    ...Object.entries(DYNAMIC_CONFIG).flatMap(([key, value]) => [
      '--dynamic-config-value',
      `${key}=${JSON.stringify(value)}`,
    ]),
  ];
  // Its own environment keeps out the user's settings for other Temporal servers. The database's path is relative
  // because SQLite reads it as a URI, in which a home's `?`, `#` or `%` would mean something else.
  const options = { cwd: folder, env: { HOME: folder, USER: 'cadre' } };
  return startDaemon(home, { name: 'temporal', port, uiPort }, { program, args, options });
}

/** Waits until it takes connections, and returns its addresses. */
export async function temporalAddresses(home: string, daemon: Daemon): Promise<{ address: string; uiUrl: string }> {
  // A gRPC client that came too early would back off for a second.
  await waitUntilReady(home, daemon, () => isListening(daemon.port));
  return { address: `${HOST}:${daemon.port}`, uiUrl: `http://${HOST}:${daemon.uiPort}` };
}

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, HOST, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on('error', () => resolve(false));
  });
}
