import type { Row } from './row.js';
import { OWNERS } from './who.js';

const owners = { allowed: OWNERS, general: true };
const somebody = { names: ['Nobody Known'] };

export const careRows: Record<string, Row> = {
  'GET /api/v1/data/retention': owners,
  'PATCH /api/v1/data/retention': { ...owners, request: () => ({ body: {} }) },
  'GET /api/v1/data/export': owners,
  'POST /api/v1/data/erasure': { ...owners, status: 400, request: () => ({ body: { confirm: 'yes' } }) },
  'POST /api/v1/data/person/search': { ...owners, request: () => ({ body: somebody }) },
  'POST /api/v1/data/person/export': { ...owners, request: () => ({ body: somebody }) },
  'POST /api/v1/data/person/erasure': {
    ...owners,
    status: 400,
    request: () => ({ body: { ...somebody, confirm: 'yes' } }),
  },
};
