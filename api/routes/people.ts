import { z } from 'zod';
import { can, DEPLOYMENT, rolesGrantable } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { findMembership } from '../../store/people/memberships.js';
import { issueReset, issueResetWithin } from '../../store/people/passwords.js';
import { listPeople, removeRoles, setRole } from '../../store/people/roles.js';
import { id, idParams, named } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { nodeOf, oneTimeLink, role, roleScope, scopeField, scopeInBody } from './role-scopes.js';

const membership = z.object({ id, role, scope: roleScope });
const person = named.extend({
  email: z.string().nullable().describe('Null for the operator, as whom `cadre token` acts'),
  platformAdmin: z.boolean(),
  memberships: z.array(membership),
});

const list = route({
  endpoint: 'GET /api/v1/people',
  summary: 'The people whom you manage, with their roles there',
  access: 'people.manage',
  over: 'any-team',
  query: pageQuery,
  response: pageOf(person),
  async handle({ query, ...granted }) {
    const { scope, scopeIds } = granted;
    const page = await paginate(
      query,
      id,
      (after, take) => listPeople(scope, { scopeIds, after, take }),
      (row) => row.id,
    );
    const items = page.items.map((account) => ({
      ...account,
      memberships: account.memberships.map((held) => ({ ...held, scope: nodeOf(granted, held.scopeId) })),
    }));
    return { ...page, items };
  },
});

const listScopes = route({
  endpoint: 'GET /api/v1/scopes',
  summary: 'Where you may give roles, and which. Always one page',
  access: 'people.manage',
  over: 'any-team',
  response: pageOf(roleScope.extend({ roles: z.array(role) })),
  handle({ chart, caller }) {
    const scopes = [...chart.values()].map((node) => ({ ...node, roles: rolesGrantable(caller.grants, node) }));
    return { items: scopes.filter(({ roles }) => roles.length > 0), nextCursor: null };
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/people/{id}',
  summary: 'Remove a person, and end their sessions and tokens',
  access: 'accounts.manage',
  over: 'organization',
  params: idParams,
  handle: ({ scope, params }) => removeRoles(scope, params.id),
});

const offerReset = route({
  endpoint: 'POST /api/v1/people/{id}/reset-link',
  summary: 'Make a one-time link with which a person sets a new password',
  access: 'accounts.manage',
  over: 'organization',
  params: idParams,
  status: 201,
  response: oneTimeLink,
  async handle({ params, services, ...granted }) {
    const { scope, scopeIds, caller } = granted;
    const [account] = await listPeople(scope, { scopeIds, id: params.id });
    if (!account) throw notFound();
    if (!account.email) throw new Fault('conflict', 'The operator has no password. It acts through tokens alone.');
    const { path, expiresAt } = can(caller.grants, 'deployment.manage', { path: [DEPLOYMENT] })
      ? await issueReset(scope, account.email)
      : await issueResetWithin(scope, account.email, nodeOf(granted));
    return { url: `${services.baseUrl()}${path}`, expiresAt };
  },
});

const giveRole = route({
  endpoint: 'POST /api/v1/memberships',
  summary: 'Give a role to somebody in the organization, in place of any that they have at that scope',
  access: 'people.manage',
  over: scopeInBody,
  body: scopeField.extend({ userId: id, role }),
  response: membership,
  async handle({ body, ...granted }) {
    const node = nodeOf(granted, body.scopeId);
    return { ...(await setRole(granted.scope, body.userId, body.role, node)), scope: node };
  },
});

const takeRole = route({
  endpoint: 'DELETE /api/v1/memberships/{id}',
  summary: "Take a role away. Taking a person's last role removes them",
  access: 'people.manage',
  params: idParams,
  over: ({ reader, params }) => findMembership(reader, params.id),
  async handle({ scope, params }) {
    const held = await findMembership(scope, params.id);
    if (!held) throw notFound();
    await removeRoles(scope, held.userId, held.id);
  },
});

export const peopleRoutes = [list, listScopes, remove, offerReset, giveRole, takeRole];
