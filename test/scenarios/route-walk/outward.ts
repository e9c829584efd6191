import { addWebhook } from '../../../store/webhooks/endpoints.js';
import type { Row } from './row.js';
import { ANY_ROLE, OWNERS } from './who.js';
import type { World } from './world.js';

/** Paused, so that nothing is ever sent to it. */
const fields = ({ api }: World) => ({ name: 'Receiver', url: api.url, events: ['task.done'], paused: true });

async function webhook(world: World) {
  const { home } = world;
  await home.scope.db.webhook.deleteMany();
  const { id } = await addWebhook(home.scope, { ...fields(world), allowPrivate: false, dropsRepeats: false });
  return { params: { id } };
}

export const outwardRows: Record<string, Row> = {
  // It takes no session. The MCP server's own tests walk its tools with each role's token.
  'POST /mcp': { allowed: 'signed-in', status: 401 },
  'GET /api/v1/assistants': { allowed: ANY_ROLE, general: true },
  'PUT /api/v1/assistants': { allowed: OWNERS, general: true, request: () => ({ body: { access: 'masked' } }) },

  'GET /api/v1/webhooks': { allowed: OWNERS, general: true },
  'POST /api/v1/webhooks': {
    allowed: OWNERS,
    general: true,
    status: 400,
    request: (world) => ({ body: fields(world) }),
  },
  'PATCH /api/v1/webhooks/{id}': { allowed: OWNERS, request: webhook },
  'DELETE /api/v1/webhooks/{id}': { allowed: OWNERS, request: webhook },
  'POST /api/v1/webhooks/{id}/secret': { allowed: OWNERS, request: webhook },
  'POST /api/v1/webhooks/{id}/test': { allowed: OWNERS, status: 409, request: webhook },
  'GET /api/v1/webhooks/{id}/deliveries': { allowed: OWNERS, request: webhook },
};
