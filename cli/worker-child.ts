// The worker of `cadre start`, which forks this file. See servers/fork-worker.ts.
import { once } from 'node:events';
import { inspect } from 'node:util';
import { createActivities } from '../activities/index.js';
import { Fault } from '../domain/errors.js';
import { readSettings } from '../settings.js';
// `openServers` would load these two only once the parent has spoken.
import './servers/connect-store.js';
import './servers/connect-workflows.js';
import type { ChildReport, ServerSettings } from './servers/fork-worker.js';
import { openServers } from './servers/open.js';
import { closeAll, treatSignalsAsSuccess } from './servers/shutdown.js';
import { startWorker } from './servers/worker.js';

function report(message: ChildReport): Promise<unknown> {
  return new Promise((sent) => process.send?.(message, sent));
}

/** The parent was killed, so this process ends as abruptly, and Temporal hands its work to the next worker. */
function follow(): void {
  process.kill(process.pid, 'SIGKILL');
}

process.on('disconnect', follow);
if (!process.connected) follow();
treatSignalsAsSuccess();
try {
  const [given] = (await once(process, 'message')) as [ServerSettings];
  const servers = await openServers({ ...readSettings(), ...given });
  if (servers.settings.monitor) servers.onSpan((span) => void report({ span })); // The parent serves the metrics.
  const { failed, sdkMetricsUrl } = await startWorker(servers, createActivities(servers));
  await report({ polling: true, sdkMetricsUrl });
  await failed;
} catch (error) {
  await report({ failure: error instanceof Fault ? error.message : inspect(error) });
}
await closeAll();
process.exit(1);
