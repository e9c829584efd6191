import { Fault } from '../errors.js';
import type { Route } from './connection.js';
import { TIERS, type Tier } from './request.js';

/** The id of the model that the environment names. */
export const ENVIRONMENT = 'environment';
export const ENVIRONMENT_EMBEDDING = 'environment-embedding';

export function isFromEnvironment(id: string): boolean {
  return id === ENVIRONMENT || id === ENVIRONMENT_EMBEDDING;
}

export const SLOTS = [...TIERS, 'fallback'] as const;
export type Slot = (typeof SLOTS)[number];

/** A seat's routes, by id. */
export type Assignment = Partial<Record<Slot, string>>;

const DEFAULT_TIERS: Record<string, Tier> = { insight: 'fast' };

export function tierOf(step: string, tiers: Record<string, Tier>): Tier {
  return new Map(Object.entries({ ...DEFAULT_TIERS, ...tiers })).get(step) ?? 'reasoning';
}

/** What serves a seat that has no model of its own. `routes` are in the order in which they were added. */
export function defaultRoute(routes: Route[]): Route | undefined {
  const signed = routes.filter(({ signed }) => signed);
  return signed.find(({ id }) => isFromEnvironment(id)) ?? signed[0];
}

/**
 * The routes to try, in order. A seat that has been given a model never gets the default one instead: its owner may
 * have chosen a model on their own machine so that nothing leaves it.
 */
export function chooseRoutes(routes: Route[], assignment: Assignment, tier: Tier): Route[] {
  const first = assignment[tier] ?? assignment.reasoning ?? assignment.fast ?? defaultRoute(routes)?.id;
  return [...new Set([first, assignment.fallback])].flatMap(
    (id) => routes.find((route) => route.id === id && route.signed) ?? [],
  );
}

/** A model that a seat has already may stay, on the allowlist or not: the gateway passes it over. */
export function requireAllowlisted(routes: Route[], present: Assignment, next: Assignment): void {
  const chosen = SLOTS.flatMap((slot) => (next[slot] !== present[slot] && next[slot]) || []);
  if (chosen.some((id) => !routes.some((route) => route.id === id && route.signed)))
    throw new Fault('invalid', 'That model is not on the allowlist. An owner can sign for it on the Models page.');
}
