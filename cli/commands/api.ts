import { serveApi } from '../serve-api.js';
import type { Servers } from '../servers/open.js';

/** The portal and the API alone. What they request waits in Temporal until a worker runs. */
export async function api(servers: Servers): Promise<never> {
  await (await serveApi(servers)).announce();
  return servers.lost;
}
