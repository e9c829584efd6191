import { addConnection } from '../../../store/models/connections.js';
import { employee, type Row, run } from './row.js';
import { ANY_TEAM_OWNER, ITS_TEAM, ITS_TEAM_OWNERS, OWNERS } from './who.js';
import type { World } from './world.js';

/** Never signed, so never called. */
const model =
  (body?: object) =>
  async ({ home, unique, api }: World) => {
    const setup = { name: unique('Model'), provider: 'compatible', url: api.url, model: 'm', options: {} } as const;
    return { params: { id: await addConnection(home.scope, setup) }, body };
  };

export const modelRows: Record<string, Row> = {
  'GET /api/v1/models': { allowed: ANY_TEAM_OWNER, general: true },
  'POST /api/v1/models': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'PATCH /api/v1/models/{id}': { allowed: OWNERS, request: model({ model: 'other' }) },
  'DELETE /api/v1/models/{id}': { allowed: OWNERS, request: model() },
  'PUT /api/v1/models/{id}/signature': { allowed: OWNERS, request: model({ retention: 'self_hosted' }) },
  'DELETE /api/v1/models/{id}/signature': { allowed: OWNERS, request: model() },
  'POST /api/v1/models/{id}/test': {
    allowed: OWNERS,
    general: true,
    request: () => ({ params: { id: 'environment' } }),
    status: 404,
  },
  'GET /api/v1/model-assignments': { allowed: ANY_TEAM_OWNER, general: true },
  'PUT /api/v1/employees/{id}/models': { allowed: ITS_TEAM_OWNERS, request: employee({ body: {} }) },
  'GET /api/v1/runs/{id}/model-calls': { allowed: ITS_TEAM, request: run() },
  'GET /api/v1/runs/{id}/model-calls/{callId}': {
    allowed: ITS_TEAM,
    request: ({ runId }) => ({ params: { id: runId, callId: runId } }),
    status: 404,
  },
  'GET /api/v1/costs': { allowed: ANY_TEAM_OWNER, general: true },
  'GET /api/v1/budgets': { allowed: OWNERS, general: true },
  'PATCH /api/v1/budgets': { allowed: OWNERS, general: true, request: () => ({ body: {} }) },
};
