import type { EmployeeConfig } from '../../domain/employee/config.js';
import { modelOptionsSchema, type Route } from '../../domain/models/connection.js';
import type { Provider } from '../../domain/models/providers.js';
import type { Tier } from '../../domain/models/request.js';
import type { Assignment } from '../../domain/models/routing.js';
import { chooseRoutes, ENVIRONMENT, tierOf } from '../../domain/models/routing.js';
import type { Settings } from '../../settings.js';
import { openCredential } from '../credentials.js';
import type { ModelConnection } from '../generated/client.js';
import { DEMO_SLUG } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

/** A key is sealed together with the address that it was given for. */
export interface BoundKey {
  url: string;
  key: string;
}

export function keyPlace({ organizationId }: Reader, id: string): { organizationId: string; name: string } {
  return { organizationId, name: `model/${id}` };
}

function asRoute({ id, name, provider, url, model, options, signedAt }: ModelConnection): Route {
  const signed = signedAt !== null;
  return { id, name, provider: provider as Provider, url, model, options: modelOptionsSchema.parse(options), signed };
}

/** The environment's model is for the organization that CADRE_ORG names, and with that unset for the demo too. */
async function environmentRoute({ db, organizationId }: Reader, settings: Settings): Promise<Route | null> {
  if (!settings.model) return null;
  const slugs = [settings.organization, settings.chosenOrganization ?? DEMO_SLUG];
  const named = await db.organization.count({ where: { id: organizationId, slug: { in: slugs } } });
  return named ? settings.model : null;
}

/** On the allowlist or not, in the order in which they were added. */
export async function listRoutes(reader: Reader, settings: Settings): Promise<Route[]> {
  const { db, organizationId } = reader;
  const environment = await environmentRoute(reader, settings);
  const rows = await db.modelConnection.findMany({ where: { organizationId }, orderBy: { id: 'asc' } });
  return [...(environment ? [environment] : []), ...rows.map(asRoute)];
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
  const row = await scope.db.credential.findUnique({ where: { organizationId_name: keyPlace(scope, id) } });
  const bound = row && (openCredential(scope.keyring, row) as BoundKey);
  return bound?.url === url ? bound.key : '';
}
