import { createSeat } from '../../../store/chart/seats.js';
import { saveTemplate } from '../../../store/templates/author.js';
import type { Row } from './row.js';
import { ANY_TEAM_OWNER, ITS_TEAM, ITS_TEAM_OWNERS, OWNERS, PLATFORM } from './who.js';
import type { World } from './world.js';

const roster = ({ unique }: World) => ({
  ...({ kind: 'team', description: '' } as const),
  name: unique('Template'),
  seats: [{ key: 'lead', role: 'Lead', folder: null, skills: [], dial: 'shadow' as const, handles: [] }],
});
const template = async (world: World) => ({ params: { id: (await saveTemplate(world.home.scope, roster(world))).id } });
const itsTeam = ({ teamId }: World) => ({ params: { id: teamId } });
const ofHome = ({ home }: World) => ({ params: { id: home.id } });
const platform = { allowed: PLATFORM, ofDeployment: true };

export const planRows: Record<string, Row> = {
  'GET /api/v1/plan': { allowed: OWNERS, general: true },
  'GET /api/v1/plans': platform,
  'GET /api/v1/organizations/{id}/plan-preview': { ...platform, request: ofHome },
  'PUT /api/v1/organizations/{id}/plan': {
    ...platform,
    request: (world) => ({ ...ofHome(world), body: { plan: null } }),
  },
  'PATCH /api/v1/organizations/{id}': {
    ...platform,
    request: (world) => ({ ...ofHome(world), body: { managed: false } }),
  },

  'GET /api/v1/catalogue': platform,
  'PUT /api/v1/catalogue/{kind}/{id}': {
    ...platform,
    request: () => ({ params: { kind: 'template', id: 'product-team' }, body: { listed: true, minPlan: 'free' } }),
  },
  'POST /api/v1/catalogue/additions': {
    ...platform,
    status: 404,
    request: ({ teamId }) => ({ body: { versionId: teamId } }),
  },
  'POST /api/v1/catalogue/templates': {
    ...platform,
    status: 404,
    request: () => ({ body: { templateId: 'none', version: 1 } }),
  },
  'DELETE /api/v1/catalogue/additions/{id}': { ...platform, status: 404, request: () => ({ params: { id: 'none' } }) },

  'GET /api/v1/chart-templates': { allowed: ANY_TEAM_OWNER, general: true },
  'POST /api/v1/chart-templates': {
    allowed: OWNERS,
    general: true,
    request: (world) => ({ body: { definition: roster(world) } }),
  },
  'PUT /api/v1/chart-templates/{id}': {
    allowed: OWNERS,
    request: async (world) => ({ ...(await template(world)), body: { definition: roster(world), basedOn: 1 } }),
  },
  'GET /api/v1/chart-templates/{id}/versions': { allowed: OWNERS, request: template },
  'DELETE /api/v1/chart-templates/{id}': { allowed: OWNERS, request: template },

  'GET /api/v1/template-uses': { allowed: ANY_TEAM_OWNER, general: true },
  'POST /api/v1/template-uses': {
    allowed: OWNERS,
    request: ({ home, unique }) => ({
      body: { templateId: 'support-team', name: unique('Team'), offeringId: home.team.offeringId },
    }),
  },
  'GET /api/v1/template-uses/{id}/preview': {
    allowed: ITS_TEAM_OWNERS,
    request: (world) => ({ ...itsTeam(world), query: { templateId: 'support-team' } }),
  },
  'PUT /api/v1/template-uses/{id}': {
    allowed: ITS_TEAM_OWNERS,
    status: 409,
    request: (world) => ({ ...itsTeam(world), body: { templateId: 'support-team', fingerprint: 'stale' } }),
  },

  'GET /api/v1/teams/{id}/gaps': { allowed: ITS_TEAM, request: itsTeam },
  'POST /api/v1/teams/{id}/template-seats': {
    allowed: ITS_TEAM_OWNERS,
    status: 404,
    request: (world) => ({ ...itsTeam(world), body: { key: 'lead' } }),
  },
  'GET /api/v1/seats/{id}/prefill': {
    allowed: ITS_TEAM_OWNERS,
    request: async ({ home, teamId }) => ({
      params: { id: (await createSeat(home.scope, { teamId, role: 'QA' })).id },
    }),
  },
  'GET /api/v1/skill-suggestions': {
    allowed: ANY_TEAM_OWNER,
    general: true,
    request: () => ({ query: { role: 'QA' } }),
  },
};
