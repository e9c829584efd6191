import { confirmContact } from '../../../store/contacts.js';
import { addRecipient } from '../../../store/recipients.js';
import { type Row, teammate } from './row.js';
import { ANY_ROLE, OWNERS } from './who.js';

const lead = { audience: 'lead', channel: 'slack', address: 'U0LEAD001', category: 'None' } as const;
const contact = { client: 'Former client', email: 'billing@example.com' };
const slack = () => ({ params: { channel: 'slack' } });

export const channelRows: Record<string, Row> = {
  'GET /api/v1/channels': { allowed: OWNERS, general: true },
  'PUT /api/v1/channels/slack': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'PUT /api/v1/channels/email': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'POST /api/v1/channels/{channel}/test': { allowed: OWNERS, general: true, request: slack },
  'DELETE /api/v1/channels/{channel}': { allowed: OWNERS, general: true, request: slack, status: 404 },
  'POST /slack/events': { allowed: 'public', request: () => ({ body: {} }), status: 401 },
  'GET /api/v1/slack': { allowed: OWNERS, general: true },
  'GET /api/v1/slack/manifest': { allowed: OWNERS, general: true },
  'POST /api/v1/slack/channels': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'DELETE /api/v1/slack/channels/{channel}': { allowed: OWNERS, general: true, request: slack, status: 404 },
  'GET /api/v1/slack/links': { allowed: OWNERS, general: true },
  'DELETE /api/v1/slack/links/{id}': { allowed: OWNERS, general: true, request: teammate, status: 404 },
  'GET /api/v1/me/slack': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/me/slack/code': { allowed: ANY_ROLE, general: true },
  'DELETE /api/v1/me/slack': { allowed: ANY_ROLE, general: true, status: 404 },
  'GET /api/v1/recipients': { allowed: OWNERS, general: true },
  'POST /api/v1/recipients': { allowed: OWNERS, general: true, request: () => ({ body: lead }) },
  'DELETE /api/v1/recipients/{id}': {
    allowed: OWNERS,
    request: async ({ home }) => ({ params: { id: (await addRecipient(home.scope, lead)).id } }),
  },
  'GET /api/v1/contacts': { allowed: OWNERS, general: true },
  'POST /api/v1/contacts': { allowed: OWNERS, general: true, request: () => ({ body: contact }) },
  'DELETE /api/v1/contacts/{id}': {
    allowed: OWNERS,
    request: async ({ home }) => ({ params: { id: (await confirmContact(home.scope, contact)).id } }),
  },
};
