import { randomUUID } from 'node:crypto';
import { connectRepository, disconnectRepository, listRepositories } from '../../../store/repositories/repositories.js';
import type { Row } from './row.js';
import { ANY_ROLE, ITS_TEAM, ITS_TEAM_OWNERS, OWNERS } from './who.js';
import type { World } from './world.js';

async function repository({ home, teamId, unique, api }: World) {
  // A team may have only so many.
  for (const { id } of await listRepositories(home.scope)) await disconnectRepository(home.scope, id);
  const name = unique('analysts-repository');
  const url = `${api.url}/${name}.git`;
  return {
    id: (await connectRepository(home.scope, { teamId, name, host: 'gitea', url, branch: 'main' }, { url })).id,
  };
}

const team = ({ teamId }: World) => ({ params: { id: teamId } });

export const repositoryRows: Record<string, Row> = {
  'GET /api/v1/teams/{id}/tracker': { allowed: ITS_TEAM, request: team },
  'PUT /api/v1/teams/{id}/tracker': {
    allowed: OWNERS,
    request: (world) => ({ ...team(world), body: {} }),
    status: 400,
  },
  'DELETE /api/v1/teams/{id}/tracker': { allowed: OWNERS, request: team },
  'POST /api/v1/teams/{id}/tracker/sync': { allowed: [...ITS_TEAM_OWNERS, 'member'], request: team },
  'POST /jira/webhooks/{id}': {
    allowed: 'public',
    request: () => ({ params: { id: randomUUID() }, body: {} }),
    status: 401,
  },
  'GET /api/v1/repositories': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/repositories': { allowed: OWNERS, request: ({ teamId }) => ({ body: { teamId } }), status: 400 },
  'PATCH /api/v1/repositories/{id}': {
    allowed: OWNERS,
    request: async (world) => {
      return { params: await repository(world), body: { name: '' } };
    },
    status: 400,
  },
  'GET /api/v1/teams/{id}/code': {
    allowed: ITS_TEAM,
    request: ({ teamId }) => ({ params: { id: teamId }, query: { q: 'refund' } }),
  },
  'GET /api/v1/repositories/{id}/file': {
    allowed: ITS_TEAM,
    request: async (world) => ({ params: await repository(world), query: { path: 'a.ts' } }),
    status: 404,
  },
  'GET /api/v1/repositories/{id}/index': {
    allowed: ITS_TEAM,
    request: async (world) => ({ params: await repository(world) }),
  },
  'POST /api/v1/repositories/{id}/index': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: await repository(world) }),
  },
  'GET /api/v1/employees/{id}/repositories': {
    allowed: ITS_TEAM,
    request: ({ analyst }) => ({ params: { id: analyst.id } }),
  },
  'PUT /api/v1/employees/{id}/repositories': {
    allowed: ITS_TEAM_OWNERS,
    request: ({ analyst }) => ({ params: { id: analyst.id }, body: { repositoryIds: [] } }),
  },
  'DELETE /api/v1/repositories/{id}': {
    allowed: OWNERS,
    request: async (world) => ({ params: await repository(world) }),
  },
};
