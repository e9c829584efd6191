import { z } from 'zod';
import { createTeam, listTeams, type Team } from '../../store/people/teams.js';
import { id, name, named } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';

const team = named.extend({
  offering: named.extend({ division: named }),
  seats: z.array(
    z.object({ id, role: z.string(), state: z.enum(['human', 'open', 'ai']), employee: named.nullable() }),
  ),
});

function teamView({ seats, ...row }: Team): z.input<typeof team> {
  return { ...row, seats: seats.map((seat) => ({ ...seat, employee: seat.employees[0] ?? null })) };
}

const list = route({
  endpoint: 'GET /api/v1/teams',
  summary: 'The teams that you may see, with their seats',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery,
  response: pageOf(team),
  handle: ({ scope, teamIds, query }) =>
    paginate(
      query,
      id,
      async (after, take) => (await listTeams(scope, { teamIds, after, take })).map(teamView),
      (row) => row.id,
    ),
});

const placement = z.object({ offeringId: id.optional().describe("Default: the organization's first offering") });

const create = route({
  endpoint: 'POST /api/v1/teams',
  summary: 'Create a team',
  access: 'teams.manage',
  over: async ({ reader, peek }) => ({ scopeId: (await peek(placement)).offeringId ?? reader.organizationId }),
  body: placement.extend({ name }),
  status: 201,
  response: team,
  async handle({ scope, chart, body }) {
    if (body.offeringId && chart.get(body.offeringId)?.type !== 'offering') throw notFound();
    return teamView(await createTeam(scope, body.name, body.offeringId));
  },
});

export const teamRoutes = [list, create];
