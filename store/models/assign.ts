import { Fault } from '../../domain/errors.js';
import { type Assignment, ENVIRONMENT, SLOTS } from '../../domain/models/routing.js';
import type { Settings } from '../../settings.js';
import { inChange } from '../audit/change.js';
import { lockOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';
import { assignmentOf, listRoutes } from './routes.js';

/** Replaces a seat's models. One that it has already may stay, on the allowlist or not: the gateway passes it over. */
export function assignModels(scope: Scope, settings: Settings, employeeId: string, next: Assignment): Promise<void> {
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockOrganization(db, organizationId);
    const routes = await listRoutes(change, settings);
    const current = await assignmentOf(change, employeeId);
    const changed = SLOTS.filter((slot) => next[slot] !== current[slot]);
    if (changed.length === 0) return;
    if (changed.some((slot) => next[slot] && !routes.some(({ id, signed }) => id === next[slot] && signed)))
      throw new Fault('invalid', 'That model is not on the allowlist. An owner can sign for it on the Models page.');

    const { seat, name } = await db.employee.findUniqueOrThrow({
      where: { id: employeeId, organizationId },
      include: { seat: true },
    });
    await db.modelAssignment.deleteMany({ where: { seatId: seat.id } });
    const data = SLOTS.filter((slot) => next[slot]).map((slot) => ({
      ...{ organizationId, seatId: seat.id, slot },
      connectionId: next[slot] === ENVIRONMENT ? null : next[slot],
    }));
    await db.modelAssignment.createMany({ data });
    const named = (assignment: Assignment): object =>
      Object.fromEntries(changed.map((slot) => [slot, routes.find(({ id }) => id === assignment[slot])?.name ?? null]));
    const target = { type: 'employee', id: employeeId, name };
    audit({ action: 'model.assigned', target, teamId: seat.teamId, before: named(current), after: named(next) });
  });
}
