import type { Risk } from '../../domain/actions/catalogue.js';
import type { ToolSpec } from '../../domain/tools/server.js';
import type { Change } from '../audit/change.js';
import { lockBoards } from '../board/lock.js';
import { reconcileTools } from './reconcile.js';
import { dropServer } from './servers.js';

export interface BuiltInServer {
  kind: string;
  /** The row that it serves, such as a repository. */
  ref: string;
  name: string;
  /** Only this team's seats may have its tools. */
  teamId?: string | undefined;
  /** The risk is where an owner's setting begins. */
  tools: (ToolSpec & { risk: Risk })[];
}

/** Registers one of Cadre's own servers, or brings it up to date. Gives its id. */
export async function saveBuiltInServer(change: Change, { tools, ...given }: BuiltInServer): Promise<string> {
  const { db, organizationId } = change;
  await lockBoards(change);
  const server = await db.toolServer.upsert({
    where: { organizationId_kind_ref: { organizationId, kind: given.kind, ref: given.ref } },
    create: { organizationId, ...given },
    update: given,
  });
  await reconcileTools(change, server, tools);
  for (const { name, risk } of tools)
    await db.tool.updateMany({ where: { serverId: server.id, name, risk: null }, data: { risk, openWorld: false } });
  return server.id;
}

export async function removeBuiltInServer(change: Change, kind: string, ref: string): Promise<void> {
  await lockBoards(change);
  const server = await change.db.toolServer.findFirst({ where: { organizationId: change.organizationId, kind, ref } });
  if (server) await dropServer(change, server);
}
