import { type Assignment, ENVIRONMENT, requireAllowlisted, SLOTS } from '../../domain/models/routing.js';
import type { Settings } from '../../settings.js';
import type { Change } from '../audit/change.js';
import { changeChart } from '../chart/lock.js';
import { getEmployee, refuseIfLeft } from '../employees.js';
import type { Scope } from '../scope.js';
import { assignmentOf, listRoutes } from './routes.js';

/** Call with the organization locked. */
export async function replaceModels(
  change: Change,
  settings: Settings,
  employeeId: string,
  next: Assignment,
): Promise<void> {
  const { db, organizationId, audit } = change;
  const employee = await getEmployee(change, employeeId);
  refuseIfLeft(employee);
  const routes = await listRoutes(change, settings);
  const current = await assignmentOf(change, employeeId);
  const changed = SLOTS.filter((slot) => next[slot] !== current[slot]);
  if (changed.length === 0) return;
  requireAllowlisted(routes, current, next);

  const { seatId, teamId, name } = employee;
  await db.modelAssignment.deleteMany({ where: { seatId } });
  const data = SLOTS.filter((slot) => next[slot]).map((slot) => ({
    ...{ organizationId, seatId, slot },
    connectionId: next[slot] === ENVIRONMENT ? null : next[slot],
  }));
  await db.modelAssignment.createMany({ data });
  const named = (assignment: Assignment): object =>
    Object.fromEntries(changed.map((slot) => [slot, routes.find(({ id }) => id === assignment[slot])?.name ?? null]));
  const target = { type: 'employee', id: employeeId, name };
  audit({ action: 'model.assigned', target, teamId, before: named(current), after: named(next) });
}

export function assignModels(scope: Scope, settings: Settings, employeeId: string, next: Assignment): Promise<void> {
  return changeChart(scope, (change) => replaceModels(change, settings, employeeId, next));
}
