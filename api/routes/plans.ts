import { z } from 'zod';
import { PLANS } from '../../domain/plans/plans.js';
import { setPlan, standingOn } from '../../store/plans/standing.js';
import { idParams, named } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { ofDeployment, route } from '../frame/route.js';
import { scopeIn } from '../staff/places.js';

const plan = z.enum(PLANS).nullable().describe('Null is unlimited');

const standing = z
  .object({
    plan,
    use: z.object({ products: z.int().describe('Services too'), teams: z.int(), aiSeats: z.int() }),
    excess: z
      .array(z.object({ what: z.string(), consequence: z.string() }))
      .describe('What the organization has and the plan does not cover'),
  })
  .meta({ id: 'PlanStanding' });

const own = route({
  endpoint: 'GET /api/v1/plan',
  summary: "The organization's plan, its use, and what is over it",
  access: 'organization.manage',
  over: 'organization',
  response: standing,
  handle: ({ scope, organization }) => standingOn(scope, organization.plan),
});

const list = route({
  ...ofDeployment,
  endpoint: 'GET /api/v1/plans',
  summary: "Each organization's plan",
  response: pageOf(named.extend({ plan })),
  handle: ({ caller }) => ({ items: caller.organizations, nextCursor: null }),
});

const preview = route({
  ...ofDeployment,
  endpoint: 'GET /api/v1/organizations/{id}/plan-preview',
  summary: 'How an organization would stand on a plan',
  params: idParams,
  query: z.object({ plan: z.enum(PLANS).optional().describe('Default: unlimited') }),
  response: standing,
  handle: ({ params, query, ...granted }) => standingOn(scopeIn(granted, params.id), query.plan ?? null),
});

const set = route({
  ...ofDeployment,
  endpoint: 'PUT /api/v1/organizations/{id}/plan',
  summary: "Set an organization's plan. A downgrade deletes nothing",
  params: idParams,
  body: z.strictObject({ plan }),
  response: standing,
  async handle({ params, body, ...granted }) {
    const scope = scopeIn(granted, params.id);
    await setPlan(scope, body.plan);
    return standingOn(scope, body.plan);
  },
});

export const planRoutes = [own, list, preview, set] as const;
