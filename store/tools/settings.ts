import type { Risk } from '../../domain/actions/catalogue.js';
import { Fault } from '../../domain/errors.js';
import { fingerprint } from '../../domain/tools/spec.js';
import { isRiskier, REFUSALS, riskOf } from '../../domain/tools/use.js';
import { resolveAlerts } from '../actions/alerts.js';
import { changeBoard } from '../board/lock.js';
import type { Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { aboutTool, findTool, specIn, withdrawTrust } from './rows.js';

const HOLDERS = {
  seat: { select: { employees: { where: { leftAt: null }, select: { id: true, name: true } } } },
} as const;
const DETAILS = { tools: { orderBy: { name: 'asc' }, include: { seats: { select: HOLDERS } } } } as const;
export type DetailedServer = Prisma.ToolServerGetPayload<{ include: typeof DETAILS }>;

export function listServers({ db, organizationId }: Reader, id?: string): Promise<DetailedServer[]> {
  return db.toolServer.findMany({ where: { organizationId, id }, include: DETAILS, orderBy: { name: 'asc' } });
}

export interface Marking {
  /** Of the newest definition, as the owner saw it. */
  hash: string;
  risk: Risk;
  openWorld: boolean;
}

/** An owner's word on one definition of a tool. It also ends a quarantine. */
export function markTool(scope: Scope, id: string, { hash, risk, openWorld }: Marking): Promise<void> {
  return changeBoard(scope, async (change) => {
    const tool = await findTool(change, id);
    if (!tool) throw new Fault('not_found', REFUSALS.gone);
    const spec = tool.changed ?? tool.spec;
    if (fingerprint(specIn(spec)) !== hash)
      throw new Fault('conflict', 'Its definition has changed since you saw it. Look at it again.');
    if (!tool.changed && tool.risk === risk && tool.openWorld === openWorld) return;

    await change.db.tool.update({ where: { id }, data: { spec, hash, changed: null, risk, openWorld } });
    if (isRiskier(risk, riskOf(tool))) await withdrawTrust(change, id, REFUSALS.riskier);
    await resolveAlerts(change, { kind: 'tool_changed', key: { startsWith: id } });
    change.audit({
      action: tool.changed ? 'tool.change_accepted' : 'tool.risk_set',
      ...aboutTool(tool, tool.server),
      before: { risk: tool.risk, openWorld: tool.openWorld },
      after: { risk, openWorld },
    });
  });
}
