import type { EmployeeConfig } from '../../domain/employee/config.js';
import { modelOptionsSchema, type Route } from '../../domain/models/connection.js';
import type { Provider } from '../../domain/models/providers.js';
import type { Tier } from '../../domain/models/request.js';
import type { Assignment } from '../../domain/models/routing.js';
import { chooseRoutes, defaultRoute, ENVIRONMENT, ENVIRONMENT_EMBEDDING, tierOf } from '../../domain/models/routing.js';
import type { Settings } from '../../settings.js';
import type { ModelConnection } from '../generated/client.js';
import { DEMO_SLUG } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';
import { findSecret } from '../secrets.js';

/** A key is sealed together with the address that it was given for. */
export interface BoundKey {
  url: string;
  key: string;
}

export function keyPlace({ organizationId }: Reader, id: string): { organizationId: string; name: string } {
  return { organizationId, name: `model/${id}` };
}

function asRoute({ id, name, provider, url, model, options, signedAt, embeds }: ModelConnection): Route {
  const signed = signedAt !== null;
  const place = { provider: provider as Provider, url, model };
  return { id, name, ...place, options: modelOptionsSchema.parse(options), signed, ...(embeds && { embeds }) };
}

/** The environment's model is for the organization that CADRE_ORG names, and with that unset for the demo too. */
async function environmentRoute(
  { db, organizationId }: Reader,
  settings: Settings,
  route: Route | undefined,
): Promise<Route | null> {
  if (!route) return null;
  const slugs = [settings.organization, settings.chosenOrganization ?? DEMO_SLUG];
  const named = await db.organization.count({ where: { id: organizationId, slug: { in: slugs } } });
  return named ? route : null;
}

/** The models that write, or else those that embed: on the allowlist or not, in the order in which they were added. */
export async function listRoutes(reader: Reader, settings: Settings, embeds = false): Promise<Route[]> {
  const { db, organizationId } = reader;
  const environment = await environmentRoute(reader, settings, embeds ? settings.embedder : settings.model);
  const rows = await db.modelConnection.findMany({ where: { organizationId, embeds }, orderBy: { id: 'asc' } });
  return [...(environment ? [environment] : []), ...rows.map(asRoute)];
}

/** One model embeds for a whole organization. It has no fallback, since another's vectors could not be compared. */
export async function findEmbedder(reader: Reader, settings: Settings): Promise<Route | undefined> {
  return defaultRoute(await listRoutes(reader, settings, true));
}

export async function assignmentOf({ db, organizationId }: Reader, employeeId: string): Promise<Assignment> {
  const rows = await db.modelAssignment.findMany({
    where: { organizationId, seat: { employees: { some: { id: employeeId, leftAt: null } } } },
  });
  return Object.fromEntries(rows.map(({ slot, connectionId }) => [slot, connectionId ?? ENVIRONMENT]));
}

/** What decides which model does the work. Without `assignment`, the seat's present models do. */
export interface Casting {
  config: EmployeeConfig;
  assignment?: Assignment | undefined;
}

/** The routes to try for one step of an employee's work, in order, or why there is none. */
export async function routesFor(
  reader: Reader,
  settings: Settings,
  { employeeId, config, assignment, step, tier }: Casting & { employeeId: string; step: string; tier?: Tier },
): Promise<Route[] | { reason: string }> {
  const known = await listRoutes(reader, settings);
  if (known.length === 0) return { reason: 'No model is connected. An owner can connect one on the Models page.' };
  const routes = chooseRoutes(
    known,
    assignment ?? (await assignmentOf(reader, employeeId)),
    tierOf(step, { ...(tier && { [step]: tier }), ...config.employee.tiers }),
  );
  if (routes.length > 0) return routes;
  return { reason: "This seat's model is not on the allowlist. An owner can sign for it on the Models page." };
}

/** Empty for a server that needs none, and for any address but the key's own. */
export async function keyOf(scope: Scope, settings: Settings, { id, url }: Route): Promise<string> {
  if (id === ENVIRONMENT) return settings.modelKey ?? '';
  if (id === ENVIRONMENT_EMBEDDING) return settings.embedderKey ?? '';
  const bound = await findSecret<BoundKey>(scope.db, scope.keyring, keyPlace(scope, id));
  return bound?.url === url ? bound.key : '';
}
