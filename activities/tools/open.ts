import { Fault } from '../../domain/errors.js';
import type { Address } from '../../domain/tools/address.js';
import type { ToolServer as Line } from '../../domain/tools/server.js';
import type { Settings } from '../../settings.js';
import type { ToolServer } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';
import { MCP } from '../../store/tools/rows.js';
import { checkServer, listUnchecked, secretsOf } from '../../store/tools/servers.js';
import { BUILT_IN } from './built-in.js';

const CHECK_EVERY_MS = 3_600_000;
const MOST_CHECKS_A_SWEEP = 5;

/** Whoever opens it closes it. */
export async function openServer(scope: Scope, settings: Settings, server: ToolServer): Promise<Line> {
  if (server.kind === MCP) {
    const { openMcpServer } = await import('../../integrations/mcp/client.js'); // Too slow to load at every start.
    return openMcpServer(server.address as Address, await secretsOf(scope, server));
  }
  const open = BUILT_IN[server.kind];
  if (!open) throw new Fault('unavailable', 'This release of Cadre has no such server.');
  return open(scope, settings, server.ref as string);
}

/** A definition can change while nothing calls it, and an approval must not wait on one that is out of date. */
export async function checkIdleServers(scope: Scope, settings: Settings): Promise<void> {
  const due = await listUnchecked(scope, new Date(Date.now() - CHECK_EVERY_MS), MOST_CHECKS_A_SWEEP);
  async function check(server: ToolServer): Promise<void> {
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
  await Promise.all(due.map(check));
}
