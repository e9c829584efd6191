import { randomUUID } from 'node:crypto';
import { addServer } from '../../../store/tools/servers.js';
import { listServers } from '../../../store/tools/settings.js';
import type { Row } from './row.js';
import { ITS_TEAM, ITS_TEAM_OWNERS, OWNERS } from './who.js';
import type { World } from './world.js';

/** It is at this Cadre's own address, which it may not reach. */
async function server({ home, unique, api }: World) {
  const address = { transport: 'http', url: api.url, allowPrivate: false, timeoutSeconds: 1 } as const;
  const tools = [{ name: 'look', description: '', inputSchema: {} }];
  const { id } = await addServer(home.scope, { name: unique(randomUUID()), address, secrets: {} }, tools);
  return (await listServers(home.scope, id))[0];
}
let made: ReturnType<typeof server>;
const shared = (world: World) => {
  made ??= server(world);
  return made;
};
const ofServer = (body?: object) => async (world: World) => ({ params: { id: (await shared(world)).id }, body });
const ofSeat = (body: object) => async (world: World) => ({
  params: { id: world.analyst.id, toolId: (await shared(world)).tools[0].id },
  body,
});

export const toolRows: Record<string, Row> = {
  'GET /api/v1/tool-servers': { allowed: OWNERS, general: true },
  'POST /api/v1/tool-servers': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'PUT /api/v1/tool-servers/{id}/secrets': { allowed: OWNERS, request: ofServer({}), status: 400 },
  'POST /api/v1/tool-servers/{id}/check': { allowed: OWNERS, request: ofServer(), status: 400 },
  'DELETE /api/v1/tool-servers/{id}': {
    allowed: OWNERS,
    request: async (world) => ({ params: { id: (await server(world)).id } }),
  },
  'PUT /api/v1/tools/{id}/risk': {
    allowed: OWNERS,
    async request(world) {
      const [{ id, hash }] = (await shared(world)).tools;
      return { params: { id }, body: { hash, risk: 'publish' } };
    },
  },
  'GET /api/v1/employees/{id}/tools': { allowed: ITS_TEAM, request: ({ analyst }) => ({ params: { id: analyst.id } }) },
  'PUT /api/v1/employees/{id}/tools/{toolId}': { allowed: ITS_TEAM_OWNERS, request: ofSeat({ assigned: false }) },
  'PUT /api/v1/employees/{id}/tools/{toolId}/grant': {
    allowed: ITS_TEAM_OWNERS,
    request: ofSeat({ tier: 'approval' }),
  },
};
