import { randomUUID } from 'node:crypto';
import type { Row } from './row.js';
import { OWNERS } from './who.js';

export const skillRepositoryRows: Record<string, Row> = {
  'GET /api/v1/skill-repository': { allowed: OWNERS, general: true },
  'PUT /api/v1/skill-repository': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'POST /api/v1/skill-repository/sync': { allowed: OWNERS, general: true, request: () => ({ body: {} }) },
  'POST /git/webhooks/{id}': {
    allowed: 'public',
    request: () => ({ params: { id: randomUUID() }, body: {} }),
    status: 401,
  },
};
