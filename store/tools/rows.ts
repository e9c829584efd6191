import type { Evidence } from '../../domain/actions/proposal.js';
import type { ToolSpec } from '../../domain/tools/server.js';
import { grantTypeOf, refusalOf, type ToolUse } from '../../domain/tools/use.js';
import { voidActions } from '../actions/states.js';
import type { AuditEntry, Change } from '../audit/change.js';
import type { Action, Prisma, Tool, ToolServer } from '../generated/client.js';
import type { Reader } from '../scope.js';

export const MCP = 'mcp';

export const UNFINISHED: Prisma.ActionWhereInput = {
  deliveries: { some: { status: { notIn: ['sent', 'cancelled'] } } },
};

export type ServedTool = Tool & { server: ToolServer };

export const specIn = (text: string): ToolSpec => JSON.parse(text);

export const callIn = ({ evidence }: Pick<Action, 'evidence'>): ToolUse | undefined =>
  (evidence as unknown as Evidence).tool;

export function aboutServer({ id, name }: ToolServer): Pick<AuditEntry, 'target'> {
  return { target: { type: 'tool_server', id, name } };
}

export function aboutTool({ id, name }: Tool, server: ToolServer): Pick<AuditEntry, 'target'> {
  return { target: { type: 'tool', id, name: `${name} on ${server.name}` } };
}

export function findTool({ db, organizationId }: Reader, id: string): Promise<ServedTool | null> {
  return db.tool.findUnique({ where: { id, organizationId }, include: { server: true } });
}

/** Why an employee's call may not be made now. */
export async function refusalNow(reader: Reader, employeeId: string, use: ToolUse): Promise<string | null> {
  const tool = await findTool(reader, use.toolId);
  const where = { toolId: use.toolId, seat: { employees: { some: { id: employeeId, leftAt: null } } } };
  return refusalOf(use, tool && { ...tool, isAssigned: (await reader.db.seatTool.count({ where })) > 0 });
}

/** What people decided of a tool does not carry over to what it has become: neither an approval nor a grant. */
export async function withdrawTrust(
  change: Change,
  toolId: string,
  reason: string,
  employee: Prisma.EmployeeWhereInput = {},
): Promise<void> {
  const { db, organizationId } = change;
  await voidActions(change, { toolId, employee, ...UNFINISHED }, reason);
  await db.grant.deleteMany({ where: { organizationId, actionType: grantTypeOf(toolId), employee } });
}
