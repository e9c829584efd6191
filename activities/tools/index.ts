import { Fault } from '../../domain/errors.js';
import type { ToolServer as Line } from '../../domain/tools/server.js';
import type { ServerRef, Work } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { findDueWork } from '../../store/actions/due-work.js';
import type { ToolServer } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';
import { checkServer, findServer } from '../../store/tools/servers.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { openServer } from './open.js';

async function check(scope: Scope, settings: Settings, server: ToolServer): Promise<void> {
  let line: Line | undefined;
  async function list(): ReturnType<Line['list']> {
    line = await openServer(scope, settings, server);
    return line.list();
  }
  try {
    await checkServer(scope, server, { list });
  } catch (error) {
    if (!(error instanceof Fault)) throw error; // The server's page shows it.
  } finally {
    await line?.close?.();
  }
}

export function toolActivities(services: Services) {
  return {
    /** Gives the holds of the calls that it made void, and its alerts. */
    checkToolServer: (ref: ServerRef): Promise<Work> =>
      supervise(services, async () => {
        const scope = scopeOf(services, ref);
        const server = await findServer(scope, ref.serverId);
        if (server) await check(scope, services.settings, server);
        return findDueWork(scope, { type: 'tool', status: 'void' }, false);
      }),
  };
}
