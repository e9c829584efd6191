import { Fault } from '../../domain/errors.js';
import { type Address, destinationOf, type Secrets } from '../../domain/tools/address.js';
import type { ToolServer as Line, ToolSpec } from '../../domain/tools/server.js';
import { REFUSALS } from '../../domain/tools/use.js';
import type { ServerRef } from '../../domain/work.js';
import { resolveAlerts } from '../actions/alerts.js';
import { closeBreaker, outletOfServer } from '../actions/breakers.js';
import type { Change } from '../audit/change.js';
import { changeBoard } from '../board/lock.js';
import type { ToolServer } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { findSecret, saveSecret } from '../secrets.js';
import { reconcileTools } from './reconcile.js';
import { aboutServer, MCP, withdrawTrust } from './rows.js';

const MOST_SERVERS = 50;
const CHECK_EVERY_MS = 3_600_000;
const MOST_CHECKS_A_SWEEP = 5;

const placeOf = ({ organizationId, id }: ToolServer) => ({ organizationId, name: `tools/${id}` });

export function findServer({ db, organizationId }: Reader, id: string): Promise<ToolServer | null> {
  return db.toolServer.findUnique({ where: { id, organizationId } });
}

interface Bound {
  destination: string;
  secrets: Secrets;
}

/** None for any address or program but the one that they were given for. */
export async function secretsOf({ db, keyring }: Scope, server: ToolServer): Promise<Secrets> {
  const bound = await findSecret<Bound>(db, keyring, placeOf(server));
  return bound?.destination === destinationOf(server.address as Address) ? bound.secrets : {};
}

function seal({ db }: Change, { keyring }: Scope, server: ToolServer, secrets: Secrets): Promise<void> {
  const bound: Bound = { destination: destinationOf(server.address as Address), secrets };
  return saveSecret(db, keyring, placeOf(server), bound);
}

export function addServer(
  scope: Scope,
  { name, address, secrets }: { name: string; address: Address; secrets: Secrets },
  listed: ToolSpec[],
): Promise<ToolServer> {
  return changeBoard(scope, async (change) => {
    const { db, organizationId, audit } = change;
    const others = await db.toolServer.findMany({ where: { organizationId, kind: MCP } });
    if (others.some((each) => each.name.toLowerCase() === name.toLowerCase()))
      throw new Fault('conflict', 'Another server has that name.');
    if (others.length >= MOST_SERVERS) throw new Fault('conflict', `An organization can have ${MOST_SERVERS} servers.`);
    const server = await db.toolServer.create({ data: { organizationId, name, kind: MCP, address } });
    await seal(change, scope, server, secrets);
    await reconcileTools(change, server, listed);
    // A query or an argument may hold a key, and the log cannot be erased.
    const after =
      address.transport === 'stdio'
        ? { command: address.command }
        : { origin: new URL(address.url).origin, allowPrivate: address.allowPrivate };
    audit({ action: 'tool_server.added', ...aboutServer(server), after });
    return server;
  });
}

export function replaceSecrets(scope: Scope, server: ToolServer, secrets: Secrets, listed: ToolSpec[]): Promise<void> {
  return changeBoard(scope, async (change) => {
    if (!(await findServer(change, server.id))) throw new Fault('not_found', 'The server has been removed.');
    await seal(change, scope, server, secrets);
    await reconcileTools(change, server, listed);
    await closeBreaker(change, outletOfServer(server.id));
    change.audit({ action: 'tool_server.secrets_replaced', ...aboutServer(server) });
  });
}

/** Call it with the boards locked. */
export async function dropServer(change: Change, server: ToolServer): Promise<void> {
  const { db, audit } = change;
  for (const { id } of await db.tool.findMany({ where: { serverId: server.id } })) {
    await withdrawTrust(change, id, REFUSALS.gone);
    await resolveAlerts(change, { kind: 'tool_changed', key: { startsWith: id } });
  }
  await closeBreaker(change, outletOfServer(server.id));
  await db.credential.deleteMany({ where: placeOf(server) });
  const { count } = await db.toolServer.deleteMany({ where: { id: server.id } });
  if (count > 0) audit({ action: 'tool_server.removed', ...aboutServer(server) });
}

/** Asks a server for its tools, and records what has changed. Throws the Fault that says why it cannot be asked. */
export async function checkServer(scope: Scope, { id }: ToolServer, line: Pick<Line, 'list'>): Promise<void> {
  const listed = await line.list().catch(async (error: unknown) => {
    if (error instanceof Fault)
      await scope.db.toolServer.updateMany({ where: { id }, data: { checkedAt: new Date(), problem: error.message } });
    throw error;
  });
  await changeBoard(scope, async (change) => {
    const server = await findServer(change, id);
    if (server) await reconcileTools(change, server, listed);
  });
}

/** Those whose tools a seat has, the longest unchecked first. */
export async function listUnchecked({ db, organizationId }: Reader): Promise<ServerRef[]> {
  const since = new Date(Date.now() - CHECK_EVERY_MS);
  const where = { organizationId, checkedAt: { lt: since }, tools: { some: { seats: { some: {} } } } };
  const due = await db.toolServer.findMany({ where, orderBy: { checkedAt: 'asc' }, take: MOST_CHECKS_A_SWEEP });
  return due.map(({ id }) => ({ organizationId, serverId: id }));
}
