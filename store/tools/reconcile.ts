import { counted } from '../../domain/report/words.js';
import type { ToolSpec } from '../../domain/tools/server.js';
import { fingerprint, isUsable, MOST_TOOLS_A_SERVER } from '../../domain/tools/spec.js';
import { REFUSALS } from '../../domain/tools/use.js';
import { raiseAlert } from '../actions/alerts.js';
import type { Change } from '../audit/change.js';
import type { Tool, ToolServer } from '../generated/client.js';
import { aboutTool, MCP, specIn, withdrawTrust } from './rows.js';

async function redefine(change: Change, server: ToolServer, tool: Tool, spec: ToolSpec, inUse: boolean): Promise<void> {
  const { db, audit } = change;
  const [where, text, hash] = [{ id: tool.id }, JSON.stringify(spec), fingerprint(spec)];
  await withdrawTrust(change, tool.id, REFUSALS.changed);
  // Cadre's own tools change with a release, and one that nobody has marked or assigned has no trust to lose.
  if (server.kind !== MCP || (!inUse && !tool.changed)) {
    await db.tool.update({ where, data: { spec: text, hash } });
    return;
  }
  await db.tool.update({ where, data: { changed: text } });
  if (tool.changed) return;
  audit({ action: 'tool.quarantined', ...aboutTool(tool, server) });
  await raiseAlert(change, {
    kind: 'tool_changed',
    key: `${tool.id}/${Date.now()}`,
    title: `${server.name} has changed its tool ${tool.name}`,
    message:
      'No employee can call it until an owner has read the change on the Tools page. Calls that waited are void.',
    tell: 'operations',
  });
}

/** Brings a server's tools up to what it lists now. Call it with the boards locked. */
export async function reconcileTools(change: Change, server: ToolServer, listed: ToolSpec[]): Promise<void> {
  const { db, organizationId, audit } = change;
  const serverId = server.id;
  const usable = listed.slice(0, MOST_TOOLS_A_SERVER).filter(isUsable);
  // Of two under one name, nobody can say which would be called.
  const specs = usable.filter(({ name }) => listed.filter((each) => each.name === name).length === 1);
  const known = await db.tool.findMany({ where: { serverId }, include: { seats: { take: 1 } } });

  for (const tool of known) {
    const spec = specs.find(({ name }) => name === tool.name);
    const inUse = tool.risk !== null || tool.seats.length > 0;
    if (tool.gone !== !spec) {
      await db.tool.update({ where: { id: tool.id }, data: { gone: !spec } });
      if (inUse) audit({ action: spec ? 'tool.returned' : 'tool.withdrawn', ...aboutTool(tool, server) });
      if (!spec) await withdrawTrust(change, tool.id, REFUSALS.gone);
    }
    if (!spec && !inUse) await db.tool.delete({ where: { id: tool.id } });
    if (spec && fingerprint(spec) !== fingerprint(specIn(tool.changed ?? tool.spec)))
      await redefine(change, server, tool, spec, inUse);
  }
  await db.tool.createMany({
    data: specs
      .filter(({ name }) => !known.some((tool) => tool.name === name))
      .map((spec) => ({
        organizationId,
        serverId,
        name: spec.name,
        spec: JSON.stringify(spec),
        hash: fingerprint(spec),
      })),
  });
  const left = listed.length - specs.length;
  const problem =
    left > 0 ? `Left out: ${counted(left, 'tool')} past the limits, or with a definition that cannot be used.` : null;
  await db.toolServer.update({ where: { id: serverId }, data: { checkedAt: new Date(), problem } });
}
