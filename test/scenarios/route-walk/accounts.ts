import { createOperatorToken, createToken } from '../../../store/people/tokens.js';
import { type Row, teammate } from './row.js';
import { ANY_ROLE, ANY_TEAM_OWNER, ITS_TEAM_OWNERS, OWNERS, PLATFORM } from './who.js';

const deadLink = () => ({
  body: { kind: 'setup', token: 'x', name: 'A', email: 'a@example.com', password: 'x'.repeat(12) },
});

export const accountRows: Record<string, Row> = {
  'GET /healthz': { allowed: 'public' },
  'GET /freshz': { allowed: 'public', status: 503 },
  'GET /api/v1/openapi.json': { allowed: 'public' },
  'GET /api/v1/auth/status': { allowed: 'public' },
  'POST /api/v1/auth/sign-in': { allowed: 'public', request: () => ({ body: {} }), status: 400 },
  'POST /api/v1/auth/link': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/setup': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/invitation': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/reset': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/sign-out': { allowed: 'signed-in' },
  'POST /api/v1/auth/password': { allowed: 'signed-in', request: () => ({ body: {} }), status: 400 },
  'GET /api/v1/me': { allowed: 'signed-in' },
  'GET /api/v1/organizations': { allowed: 'signed-in' },

  'POST /api/v1/organizations': {
    allowed: PLATFORM,
    ofDeployment: true,
    request: ({ unique }) => ({ body: { slug: unique('new'), name: 'New' } }),
  },
  'POST /api/v1/organizations/default': { allowed: PLATFORM, ofDeployment: true },
  'GET /codec/access': { allowed: PLATFORM, ofDeployment: true },
  'POST /codec/decode': { allowed: PLATFORM, ofDeployment: true, request: () => ({ body: { payloads: [] } }) },

  'GET /api/v1/teams': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/teams': {
    allowed: OWNERS,
    request: ({ unique, home }) => ({ body: { name: unique('Team'), offeringId: home.team.offeringId } }),
  },

  'GET /api/v1/people': { allowed: ANY_TEAM_OWNER, general: true },
  'GET /api/v1/scopes': { allowed: ANY_TEAM_OWNER, general: true },
  'DELETE /api/v1/people/{id}': { allowed: OWNERS, request: teammate },
  'POST /api/v1/people/{id}/reset-link': { allowed: OWNERS, request: teammate },
  'POST /api/v1/memberships': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({
      body: { userId: (await world.newTeammate()).id, role: 'member', scopeId: world.teamId },
    }),
  },
  'DELETE /api/v1/memberships/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: { id: (await world.newTeammate()).membershipId } }),
  },
  'GET /api/v1/invitations': { allowed: ANY_TEAM_OWNER, general: true },
  'POST /api/v1/invitations': {
    allowed: ITS_TEAM_OWNERS,
    request: ({ unique, teamId }) => ({
      body: { email: `${unique('new')}@example.com`, role: 'member', scopeId: teamId },
    }),
  },
  'DELETE /api/v1/invitations/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: { id: (await world.newInvitation()).id } }),
  },

  'GET /api/v1/tokens': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/tokens': { allowed: ANY_ROLE, general: true, request: () => ({ body: { name: 'Mine' } }) },
  'DELETE /api/v1/tokens/{id}': {
    allowed: ANY_ROLE,
    async request({ home, people }, who) {
      const stranger = who === 'nobody' || who === 'outsider';
      const token = await (stranger
        ? createOperatorToken(home.scope, 'Ours')
        : createToken(home.scope, people[who].id, 'Mine'));
      return { params: { id: token.id } };
    },
  },

  'GET /api/v1/audit': { allowed: ANY_TEAM_OWNER, general: true, request: () => ({ query: { limit: 200 } }) },
  'GET /api/v1/audit/export': { allowed: ANY_TEAM_OWNER, general: true },
};
