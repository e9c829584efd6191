import type { Row } from './row.js';
import { ITS_TEAM_OWNERS } from './who.js';

export const replayRows: Record<string, Row> = {
  'POST /api/v1/employees/{id}/replays': {
    allowed: ITS_TEAM_OWNERS,
    request: ({ analyst }) => ({ params: { id: analyst.id }, body: { edits: { thresholds: { no_such_kpi: {} } } } }),
    status: 400,
  },
  'GET /api/v1/replays/{id}': {
    allowed: ITS_TEAM_OWNERS,
    async request({ home, analyst }) {
      const data = { organizationId: home.id, employeeId: analyst.id, sides: '{}', withModel: false };
      return { params: { id: (await home.scope.db.replay.create({ data })).id } };
    },
  },
};
