import { z } from 'zod';
import { CAPABILITIES, capabilitiesAt } from '../../domain/access.js';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { PLANS } from '../../domain/plans/plans.js';
import { chosenOrganization, defaultOrganization, visit } from '../frame/caller.js';
import { named } from '../frame/fields.js';
import { route } from '../frame/route.js';

const capabilities = z.array(z.enum(CAPABILITIES));
export const organizationSummary = named.extend({
  slug: z.string(),
  demo: z.boolean(),
  managed: z.boolean().describe('Only a platform admin may hire or reconfigure its employees'),
});

const getMe = route({
  endpoint: 'GET /api/v1/me',
  summary: 'Who is calling, and what they may do. An organization that they cannot open gives way to their default',
  access: 'signed-in',
  response: z.object({
    user: named.extend({ email: z.string().nullable(), platformAdmin: z.boolean() }),
    organizations: z.array(organizationSummary),
    organization: organizationSummary.extend({ timeZone: z.string(), plan: z.enum(PLANS).nullable() }).nullable(),
    capabilities: capabilities.describe('Those held over the whole organization'),
    teams: z.array(named.extend({ capabilities })).describe('The teams on which any is held'),
  }),
  async handle({ caller, ...exchange }) {
    const { user, organizations, grants } = caller;
    const organization = chosenOrganization(exchange, caller) ?? defaultOrganization(exchange, caller);
    if (!organization) return { user, organizations, organization: null, capabilities: [], teams: [] };

    const { chart } = await visit(exchange, organization);
    const nodes = [...chart.values()].map((node) => ({
      ...node,
      capabilities: capabilitiesAt(grants, { ...node, managed: organization.managed }),
    }));
    return {
      user,
      organizations,
      organization: { ...organization, timeZone: organizationSettingsSchema.parse(organization.settings).timeZone },
      capabilities: nodes.find(({ type }) => type === 'organization')?.capabilities ?? [],
      teams: nodes.filter((node) => node.type === 'team' && node.capabilities.length > 0),
    };
  },
});

export const meRoutes = [getMe];
