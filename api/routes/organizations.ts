import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import {
  DEMO_SLUG,
  ensureOrganization,
  listOrganizations,
  type Organization,
  setOrganizationManaged,
} from '../../store/organizations.js';
import { addOwner } from '../../store/people/memberships.js';
import { id, idParams, name } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type Granted, ofDeployment, route } from '../frame/route.js';
import { scopeIn } from '../staff/places.js';
import { organizationSummary } from './me.js';

const slug = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_.-]{0,62}$/, 'Use up to 63 small letters, digits, hyphens, dots or underscores')
  .refine((value) => value !== DEMO_SLUG, 'That is kept for the demo');

async function own({ scope, caller }: Granted, slug: string, name?: string): Promise<Organization> {
  const organization = await ensureOrganization(scope, slug, name);
  await addOwner({ ...scope, organizationId: organization.id }, caller.user);
  return organization;
}

const list = route({
  endpoint: 'GET /api/v1/organizations',
  summary: 'The organizations that you can open',
  access: 'signed-in',
  query: pageQuery,
  response: pageOf(organizationSummary),
  handle: ({ caller, query }) =>
    paginate(
      query,
      id,
      async (after = '') => caller.organizations.filter((organization) => organization.id > after),
      (organization) => organization.id,
    ),
});

const create = route({
  endpoint: 'POST /api/v1/organizations',
  summary: 'Create an organization, with yourself as its owner',
  ...ofDeployment,
  body: z.object({ slug, name }),
  status: 201,
  response: organizationSummary,
  async handle({ body, ...granted }) {
    if ((await listOrganizations(granted.scope.db)).some(({ slug }) => slug === body.slug)) {
      throw new Fault('conflict', `There is an organization called ${body.slug} already. Choose another short name.`);
    }
    return own(granted, body.slug, body.name);
  },
});

const useOwnData = route({
  endpoint: 'POST /api/v1/organizations/default',
  summary: 'Leave the demo: become an owner of the `default` organization, which is created if need be',
  ...ofDeployment,
  response: organizationSummary,
  handle: (granted) => own(granted, 'default'),
});

const manage = route({
  endpoint: 'PATCH /api/v1/organizations/{id}',
  summary: "Set whether only a platform admin may hire or reconfigure an organization's employees",
  ...ofDeployment,
  params: idParams,
  body: z.strictObject({ managed: z.boolean() }),
  response: organizationSummary,
  handle: ({ params, body, ...granted }) => setOrganizationManaged(scopeIn(granted, params.id), body.managed),
});

export const organizationRoutes = [list, create, useOwnData, manage];
