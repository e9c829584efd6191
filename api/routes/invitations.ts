import { z } from 'zod';
import { findInvitation, invite, listInvitations, withdrawInvitation } from '../../store/people/invitations.js';
import { email, id, idParams, instant } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { nodeOf, oneTimeLink, role, roleScope, scopeField, scopeInBody } from './role-scopes.js';

const list = route({
  endpoint: 'GET /api/v1/invitations',
  summary: 'The open invitations to what you manage',
  access: 'people.manage',
  over: 'any-team',
  query: pageQuery,
  response: pageOf(z.object({ id, email: z.string(), role, scope: roleScope, expiresAt: instant })),
  async handle({ query, ...granted }) {
    const { scope, scopeIds } = granted;
    const page = await paginate(
      query,
      id,
      (after, take) => listInvitations(scope, { scopeIds, after, take }),
      (row) => row.id,
    );
    return { ...page, items: page.items.map((row) => ({ ...row, scope: nodeOf(granted, row.scopeId) })) };
  },
});

const create = route({
  endpoint: 'POST /api/v1/invitations',
  summary: 'Make a one-time link that gives a role. Passing it on is up to you',
  access: 'people.manage',
  over: scopeInBody,
  body: scopeField.extend({ email, role }),
  status: 201,
  response: oneTimeLink.extend({ id }),
  async handle({ body, services, ...granted }) {
    const link = await invite(granted.scope, body.email, body.role, nodeOf(granted, body.scopeId));
    return { ...link, url: `${services.baseUrl()}${link.path}` };
  },
});

const withdraw = route({
  endpoint: 'DELETE /api/v1/invitations/{id}',
  summary: 'Withdraw an invitation',
  access: 'people.manage',
  params: idParams,
  over: ({ reader, params }) => findInvitation(reader, params.id),
  async handle({ params, ...granted }) {
    const invitation = await findInvitation(granted.scope, params.id);
    if (!invitation) throw notFound();
    await withdrawInvitation(granted.scope, invitation, nodeOf(granted, invitation.scopeId));
  },
});

export const invitationRoutes = [list, create, withdraw];
