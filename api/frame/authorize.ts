import { type Capability, can, DEPLOYMENT } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { sealingOnly } from '../../domain/keyring.js';
import { type Caller, chosenOrganization, defaultOrganization, visit } from './caller.js';
import { type Input, notFound } from './input.js';
import type { Exchange, Granted, Over } from './route.js';

function forbidden(): Fault {
  return new Fault('forbidden', 'Your role does not allow this. An owner can give you one that does.');
}

/** Refuses, or returns what the handler may work with. */
export async function authorize(
  exchange: Exchange,
  caller: Caller,
  capability: Capability,
  over: Over<unknown, unknown>,
  input: Input,
): Promise<Granted> {
  const { db, keyring } = exchange.services;
  const { grants, user } = caller;
  if (over === 'deployment' && !can(grants, capability, { path: [DEPLOYMENT] })) {
    throw new Fault('forbidden', 'Only a platform admin may do this, signed in to the portal.');
  }

  const organization = (over === 'deployment' ? defaultOrganization : chosenOrganization)(exchange, caller);
  if (!organization) throw new Fault('not_found', 'You are not in an organization of that name.');
  const { chart } = await visit(exchange, organization);
  const scope = {
    db,
    keyring: sealingOnly(keyring),
    organizationId: organization.id,
    actor: { type: 'user', userId: user.id },
  } as const;
  const held = [...chart.values()].filter((node) => can(grants, capability, node));

  if (over === 'organization' && !held.some(({ id }) => id === organization.id)) throw forbidden();
  if (over === 'any-team' && held.length === 0) throw forbidden();
  if (typeof over === 'function') {
    const found = await over({
      reader: scope,
      params: input.params(),
      query: input.query(),
      peek: (fields) => (held.length > 0 ? input.peek(fields) : Promise.reject(forbidden())),
    });
    const node = found && chart.get('teamId' in found ? found.teamId : found.scopeId);
    if (!node) throw notFound();
    if (!held.includes(node)) throw forbidden();
    if (!can(grants, capability, { path: node.path, managed: found.managed })) {
      throw new Fault('forbidden', 'This employee is managed for you. Only a platform admin may reconfigure it.');
    }
    if (!can(grants, capability, { path: node.path, managed: organization.managed })) {
      throw new Fault(
        'forbidden',
        'This organization is managed for you. Only a platform admin may hire or reconfigure.',
      );
    }
  }

  const teamIds = held.filter(({ type }) => type === 'team').map(({ id }) => id);
  return { caller, scope, organization, chart, teamIds, scopeIds: held.map(({ id }) => id) };
}
