import { Fault } from '../../domain/errors.js';
import type { Address } from '../../domain/tools/address.js';
import type { ToolServer as Line } from '../../domain/tools/server.js';
import type { Settings } from '../../settings.js';
import type { ToolServer } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';
import { MCP } from '../../store/tools/rows.js';
import { secretsOf } from '../../store/tools/servers.js';
import { BUILT_IN } from './built-in.js';

/** Whoever opens it closes it. */
export async function openServer(scope: Scope, settings: Settings, server: ToolServer): Promise<Line> {
  if (server.kind === MCP) {
    const { openMcpServer } = await import('../../integrations/mcp/client.js'); // Too slow to load at every start.
    return openMcpServer(settings, server.address as Address, await secretsOf(scope, server));
  }
  const open = BUILT_IN[server.kind];
  if (!open) throw new Fault('unavailable', 'This release of Cadre has no such server.');
  return open(scope, settings, server.ref as string);
}
