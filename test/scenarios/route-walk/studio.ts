import type { Row } from './row.js';
import { ANY_ROLE, OWNERS } from './who.js';

const params = { id: 'triage-bug' };
const read = (query = {}): Row => ({ allowed: ANY_ROLE, general: true, request: () => ({ params, query }) });
const write = (body: object, status?: number): Row => ({
  allowed: OWNERS,
  general: true,
  request: () => ({ params, body }),
  status,
});

export const studioRows: Record<string, Row> = {
  'GET /api/v1/skills': { allowed: ANY_ROLE, general: true },
  'GET /api/v1/skills/{id}': read(),
  'GET /api/v1/skills/{id}/versions': read(),
  'GET /api/v1/skills/{id}/diff': read({ from: 0, to: 0 }),
  'POST /api/v1/skills/{id}/check': write({ files: {} }),
  'POST /api/v1/skills/{id}/evaluations': write({ files: {} }, 400),
  'POST /api/v1/skills/{id}/versions': write({ files: {}, message: 'Empty', basedOn: null }, 400),
  'POST /api/v1/skills/{id}/rollback': write({ number: 1, basedOn: null }, 404),
  'POST /api/v1/skills/{id}/removal': write({}, 400),
};
