import { type Capability, can } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { findSeat } from '../../store/chart/occupant.js';
import type { Scope } from '../../store/scope.js';
import { notFound } from '../frame/input.js';
import type { ById, Found, Granted } from '../frame/route.js';

/** A division, an offering or a team. */
export function unitItself({ params }: ById): Found {
  return { scopeId: params.id };
}

export function teamOfSeat({ reader, params }: ById): Promise<Found> {
  return findSeat(reader, params.id);
}

export function holds({ caller, chart }: Granted, capability: Capability, scopeId: string): boolean {
  const node = chart.get(scopeId);
  return node !== undefined && can(caller.grants, capability, node);
}

/** For a request that touches a second place, beside the one that its route is authorized over. */
export function requireAlso(granted: Granted, capability: Capability, scopeId: string, refusal: string): void {
  if (!granted.chart.has(scopeId)) throw notFound();
  if (!holds(granted, capability, scopeId)) throw new Fault('forbidden', refusal);
}

/** For a route of the deployment that names an organization. */
export function scopeIn({ caller, scope }: Granted, organizationId: string): Scope {
  if (!caller.organizations.some(({ id }) => id === organizationId)) throw notFound();
  return { ...scope, organizationId };
}
