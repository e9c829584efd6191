import { addUpload } from '../../../api/analyst/uploads.js';
import { putBlobs } from '../../../store/blobs.js';
import { confirmAlias } from '../../../store/subjects.js';
import { employee, type Row, waiting } from './row.js';
import { ITS_TEAM, ITS_TEAM_OWNERS, OWNERS } from './who.js';
import type { World } from './world.js';

const books = (id = '') => ({ params: { id, name: 'quickbooks' } });
const alias = ({ unique }: World) => ({ kind: 'client', alias: unique('Old'), name: 'New' }) as const;

export const sourceRows: Record<string, Row> = {
  'GET /api/v1/settings': { allowed: OWNERS, general: true },
  'PATCH /api/v1/settings': { allowed: OWNERS, general: true, request: () => ({ body: {} }) },
  'GET /api/v1/redaction': { allowed: OWNERS, general: true },
  'PUT /api/v1/redaction': { allowed: OWNERS, general: true, request: () => ({ body: {} }) },
  'POST /api/v1/redaction/trial': { allowed: OWNERS, general: true, request: () => ({ body: { text: 'Hello' } }) },
  'GET /api/v1/aliases': { allowed: OWNERS, general: true },
  'POST /api/v1/aliases': { allowed: OWNERS, general: true, request: (world) => ({ body: alias(world) }) },
  'DELETE /api/v1/aliases/{id}': {
    allowed: OWNERS,
    request: async (world) => ({ params: { id: (await confirmAlias(world.home.scope, alias(world))).id } }),
  },
  'GET /api/v1/sources/types': { allowed: OWNERS, general: true },
  'GET /api/v1/sources/connections': { allowed: OWNERS, general: true },
  'PUT /api/v1/sources/connections/{name}': {
    allowed: OWNERS,
    general: true,
    request: () => ({ ...books(), body: {} }),
    status: 400,
  },
  'POST /api/v1/sources/consents': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'POST /api/v1/sources/connections/{name}/test': {
    allowed: OWNERS,
    general: true,
    request: () => books(),
    status: 404,
  },
  'DELETE /api/v1/sources/connections/{name}': { allowed: OWNERS, general: true, request: () => books(), status: 404 },
  'PUT /api/v1/employees/{id}/sources/{name}': {
    allowed: OWNERS,
    request: ({ analyst }) => ({ ...books(analyst.id), body: { everyDays: 0 } }),
    status: 400,
  },
  'DELETE /api/v1/employees/{id}/sources/{name}': { allowed: OWNERS, request: ({ analyst }) => books(analyst.id) },
  'GET /api/v1/sources/exports': { allowed: OWNERS, general: true },
  'POST /api/v1/sources/exports/files': {
    allowed: OWNERS,
    general: true,
    request: () => ({ body: new FormData() }),
    status: 400,
  },
  'DELETE /api/v1/sources/exports/files': {
    allowed: OWNERS,
    async request({ home, unique }) {
      const [name, [hash]] = [unique('file'), await putBlobs(home.scope, [Buffer.from('a,b')])];
      await addUpload(home.scope, { name, hash, modifiedAt: new Date().toISOString() });
      return { query: { name } };
    },
  },
  'GET /api/v1/employees/{id}/attachments': { allowed: ITS_TEAM, request: employee() },
  'GET /api/v1/employees/{id}/attachments/search': {
    allowed: ITS_TEAM,
    request: employee({ query: { q: 'passage' } }),
  },
  'POST /api/v1/employees/{id}/attachments': {
    allowed: [...ITS_TEAM_OWNERS, 'member'],
    request: employee({ body: new FormData() }),
    status: 400,
  },
  'GET /api/v1/attachments/{id}': { allowed: ITS_TEAM, request: waiting('file') },
  'GET /api/v1/attachments/{id}/passages': { allowed: ITS_TEAM, request: waiting('file') },
  'POST /api/v1/attachments/{id}/retry': {
    allowed: [...ITS_TEAM_OWNERS, 'member'],
    request: waiting('file'),
    status: 409,
  },
  'DELETE /api/v1/attachments/{id}': { allowed: [...ITS_TEAM_OWNERS, 'member'], request: waiting('file') },
  'GET /api/v1/templates/{name}': { allowed: 'signed-in', request: () => ({ params: { name: 'people' } }) },
};
