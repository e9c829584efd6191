import { Fault } from '../../domain/errors.js';
import type { Address, Secrets } from '../../domain/tools/address.js';
import type { ToolSpec } from '../../domain/tools/server.js';
import type { Settings } from '../../settings.js';
import type { Scope } from '../../store/scope.js';
import { checkServer, findServer, secretsOf } from '../../store/tools/servers.js';

/** A server that does not answer is the form's mistake here, and no outage of Cadre's. */
export async function listTools(
  _: Scope,
  settings: Settings,
  { address, secrets }: { address: Address; secrets: Secrets },
): Promise<ToolSpec[]> {
  if (address.transport === 'stdio' ? secrets.token : secrets.env)
    throw new Fault('invalid', 'A token is for a server at an address, and variables are for a program.');
  const { openMcpServer } = await import('../../integrations/mcp/client.js'); // Too slow to load at every start.
  const line = openMcpServer(settings, address, secrets);
  try {
    return await line.list();
  } catch (error) {
    throw error instanceof Fault ? new Fault('invalid', error.message) : error;
  } finally {
    await line.close?.();
  }
}

export async function checkToolServer(scope: Scope, settings: Settings, { id }: { id: string }): Promise<void> {
  const server = await findServer(scope, id);
  if (!server) throw new Fault('not_found', 'The server has been removed.');
  const [address, secrets] = [server.address as Address, await secretsOf(scope, server)];
  await checkServer(scope, server, { list: () => listTools(scope, settings, { address, secrets }) });
}
