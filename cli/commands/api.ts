import { serveApi } from '../serve-api.js';
import type { Servers } from '../servers/open.js';
import { openMonitor } from '../telemetry/monitor.js';

/** The portal and the API alone. What they request waits in Temporal until a worker runs. */
export async function api(servers: Servers): Promise<never> {
  const monitor = await openMonitor(servers, ['api']);
  const served = await serveApi(servers);
  monitor?.ready('api');
  await served.announce();
  return servers.lost;
}
