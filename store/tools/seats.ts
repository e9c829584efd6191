import { Fault } from '../../domain/errors.js';
import { titleOf } from '../../domain/tools/describe.js';
import type { SeatTool } from '../../domain/tools/offer.js';
import { MOST_TOOLS_A_SEAT, REFUSALS, riskOf } from '../../domain/tools/use.js';
import { aboutEmployee } from '../actions/autonomy.js';
import { changeBoard } from '../board/lock.js';
import { type Employee, getEmployee, refuseIfLeft } from '../employees.js';
import type { Reader, Scope } from '../scope.js';
import { type ServedTool, specIn, withdrawTrust } from './rows.js';

type Place = Pick<Employee, 'seatId' | 'teamId'>;

/** All that a seat could be given, and whether it has each. */
export async function listAssignable(
  { db, organizationId }: Reader,
  { seatId, teamId }: Place,
): Promise<(ServedTool & { isAssigned: boolean })[]> {
  const tools = await db.tool.findMany({
    where: { organizationId, server: { OR: [{ teamId: null }, { teamId }] } },
    include: { server: true, seats: { where: { seatId } } },
    orderBy: [{ server: { name: 'asc' } }, { name: 'asc' }],
  });
  return tools.map(({ seats, ...tool }) => ({ ...tool, isAssigned: seats.length > 0 }));
}

/** What its employee can call now. */
export async function listSeatTools({ db, organizationId }: Reader, seatId: string): Promise<SeatTool[]> {
  const tools = await db.tool.findMany({
    where: { organizationId, gone: false, changed: null, seats: { some: { seatId } } },
    include: { server: true },
    orderBy: [{ serverId: 'asc' }, { name: 'asc' }],
  });
  return tools.map((tool) => {
    const { id: toolId, hash, openWorld, server } = tool;
    return { ...specIn(tool.spec), toolId, server: server.name, hash, risk: riskOf(tool), openWorld };
  });
}

export function assignTool(scope: Scope, employeeId: string, toolId: string, assigned: boolean): Promise<void> {
  return changeBoard(scope, async (change) => {
    const { db, organizationId, audit } = change;
    const employee = await getEmployee(change, employeeId);
    refuseIfLeft(employee);
    const { seatId } = employee;
    const tools = await listAssignable(change, employee);
    const tool = tools.find(({ id }) => id === toolId);
    if (!tool) throw new Fault('not_found', 'This seat can have no such tool.');
    if (tool.isAssigned === assigned) return;

    if (assigned) {
      if (tools.filter(({ isAssigned }) => isAssigned).length >= MOST_TOOLS_A_SEAT)
        throw new Fault('conflict', `A seat can have ${MOST_TOOLS_A_SEAT} tools. Take one away first.`);
      await db.seatTool.create({ data: { organizationId, seatId, toolId } });
    } else {
      await db.seatTool.delete({ where: { seatId_toolId: { seatId, toolId } } });
      await withdrawTrust(change, toolId, REFUSALS.unassigned, { seatId });
    }
    const after = { tool: titleOf({ name: tool.name, server: tool.server.name }) };
    audit({ action: assigned ? 'tool.assigned' : 'tool.unassigned', ...aboutEmployee(employee), after });
  });
}
