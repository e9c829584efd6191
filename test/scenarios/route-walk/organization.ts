import { createLink } from '../../../store/board/links.js';
import { createSeat } from '../../../store/chart/seats.js';
import { createDivision, createOffering } from '../../../store/chart/units.js';
import { createTeam } from '../../../store/people/teams.js';
import type { Row } from './row.js';
import { ANY_ROLE, ITS_TEAM, ITS_TEAM_OWNERS, OWNERS } from './who.js';
import type { World } from './world.js';

const division = ({ home, unique }: World) => createDivision(home.scope, unique('Division'));
const offering = ({ home, unique }: World, divisionId = home.team.offering.divisionId) =>
  createOffering(home.scope, { divisionId, kind: 'product', name: unique('Product') });
const team = ({ home, unique }: World) => createTeam(home.scope, unique('Team'));
const seat = ({ home, teamId }: World) => createSeat(home.scope, { teamId, role: 'Developer' });
const analyst = async (world: World) => world.analyst;
const itsTeam = async ({ teamId }: World) => ({ id: teamId });

async function colleague({ people, teamId }: World) {
  return (await people.owner('POST /api/v1/employees', { body: { slug: 'qa', teamId } })).body;
}

const terms = { carries: 'story', creates: 'test', intake: 'auto' } as const;
const incoming = async (world: World) =>
  createLink(world.home.scope, { ...terms, fromTeamId: (await team(world)).id, toTeamId: world.teamId });

const on =
  (make: (world: World) => Promise<{ id: string }>, body?: (world: World) => object) => async (world: World) => ({
    params: { id: (await make(world)).id },
    body: body?.(world),
  });
const named = ({ unique }: World) => ({ name: unique('Name') });

export const organizationRows: Record<string, Row> = {
  'GET /api/v1/chart': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/divisions': { allowed: OWNERS, general: true, request: (world) => ({ body: named(world) }) },
  'PATCH /api/v1/divisions/{id}': { allowed: OWNERS, request: on(division, named) },
  'DELETE /api/v1/divisions/{id}': { allowed: OWNERS, request: on(division) },
  'POST /api/v1/offerings': {
    allowed: OWNERS,
    request: (world) => ({
      body: { ...named(world), kind: 'service', divisionId: world.home.team.offering.divisionId },
    }),
  },
  'PATCH /api/v1/offerings/{id}': { allowed: OWNERS, request: on(offering, named) },
  'DELETE /api/v1/offerings/{id}': { allowed: OWNERS, request: on(offering) },
  'PATCH /api/v1/teams/{id}': { allowed: ITS_TEAM_OWNERS, request: on(itsTeam, () => ({ name: 'Operations' })) },
  // It has had an employee. Its own owner is refused sooner, for not managing what holds it.
  'DELETE /api/v1/teams/{id}': { allowed: OWNERS, request: on(itsTeam), status: 409 },

  'GET /api/v1/teams/{id}/choices': { allowed: ITS_TEAM_OWNERS, request: on(itsTeam) },
  'POST /api/v1/teams/{id}/seats': { allowed: ITS_TEAM_OWNERS, request: on(itsTeam, () => ({ role: 'Designer' })) },
  'PATCH /api/v1/seats/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: on(seat, ({ people }) => ({ userId: people.member.id })),
  },
  'DELETE /api/v1/seats/{id}': { allowed: ITS_TEAM_OWNERS, request: on(seat) },

  'GET /api/v1/candidates': { allowed: ITS_TEAM_OWNERS, request: ({ teamId }) => ({ query: { teamId } }) },
  'POST /api/v1/employees': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ body: { slug: 'qa', seatId: (await seat(world)).id } }),
  },
  'PUT /api/v1/employees/{id}/pause': { allowed: ITS_TEAM_OWNERS, request: on(analyst, () => ({ paused: false })) },
  'POST /api/v1/employees/{id}/departure': { allowed: ITS_TEAM_OWNERS, request: on(colleague, () => ({})) },
  'GET /api/v1/employees/{id}/history': { allowed: ITS_TEAM, request: on(analyst) },
  'GET /api/v1/employees/{id}/documents': { allowed: ITS_TEAM, request: on(analyst) },
  'PUT /api/v1/employees/{id}/documents': {
    allowed: ITS_TEAM_OWNERS,
    request: on(analyst, () => ({ documentIds: [] })),
  },

  'GET /api/v1/team-links': {
    allowed: ANY_ROLE,
    general: true,
    request: async (world) => ({ query: { teamId: (await incoming(world)).toTeamId } }),
  },
  'POST /api/v1/team-links': {
    allowed: ITS_TEAM_OWNERS,
    async request(world) {
      const { home, people, teamId } = world;
      const { id: scopeId } = await team(world);
      const sight = { organizationId: home.id, userId: people.teamOwner.id, role: 'viewer', scopeId } as const;
      await home.scope.db.membership.create({ data: sight });
      return { body: { ...terms, fromTeamId: scopeId, toTeamId: teamId } };
    },
  },
  'PATCH /api/v1/team-links/{id}': { allowed: ITS_TEAM_OWNERS, request: on(incoming, () => ({ intake: 'triage' })) },
  'DELETE /api/v1/team-links/{id}': { allowed: ITS_TEAM_OWNERS, request: on(incoming) },
};
