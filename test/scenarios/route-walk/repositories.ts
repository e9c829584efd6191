import { connectRepository } from '../../../store/repositories/repositories.js';
import type { Row } from './table.js';
import { ANY_ROLE, OWNERS } from './who.js';
import type { World } from './world.js';

async function repository({ home, teamId, unique, api }: World) {
  const name = unique('analysts-repository');
  const url = `${api.url}/${name}.git`;
  return {
    id: (await connectRepository(home.scope, { teamId, name, host: 'gitea', url, branch: 'main' }, { url })).id,
  };
}

export const repositoryRows: Record<string, Row> = {
  'GET /api/v1/repositories': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/repositories': { allowed: OWNERS, request: ({ teamId }) => ({ body: { teamId } }), status: 400 },
  'PATCH /api/v1/repositories/{id}': {
    allowed: OWNERS,
    request: async (world) => {
      return { params: await repository(world), body: { name: '' } };
    },
    status: 400,
  },
  'DELETE /api/v1/repositories/{id}': {
    allowed: OWNERS,
    request: async (world) => ({ params: await repository(world) }),
  },
};
