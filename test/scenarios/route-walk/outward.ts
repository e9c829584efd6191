import type { Row } from './table.js';
import { ANY_ROLE, OWNERS } from './who.js';

export const outwardRows: Record<string, Row> = {
  // It takes no session. The MCP server's own tests walk its tools with each role's token.
  'POST /mcp': { allowed: 'signed-in', status: 401 },
  'GET /api/v1/assistants': { allowed: ANY_ROLE, general: true },
  'PUT /api/v1/assistants': { allowed: OWNERS, general: true, request: () => ({ body: { access: 'masked' } }) },
};
