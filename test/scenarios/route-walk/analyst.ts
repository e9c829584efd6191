import { recordQuestion } from '../../../store/conversations/questions.js';
import { AGENCY_DATE } from '../../support/agency.js';
import { employee, type Row, run } from './row.js';
import { ANY_ROLE, ITS_TEAM, ITS_TEAM_OWNERS, PLATFORM } from './who.js';

export const analystRows: Record<string, Row> = {
  'GET /api/v1/employees': { allowed: ANY_ROLE, general: true },
  'GET /api/v1/employees/{id}': { allowed: ITS_TEAM, request: employee() },
  'GET /api/v1/employees/{id}/today': { allowed: ITS_TEAM, request: employee() },
  'GET /api/v1/employees/{id}/scorecard': { allowed: ITS_TEAM, request: employee() },
  'GET /api/v1/employees/{id}/versions': { allowed: ITS_TEAM, request: employee() },
  'POST /api/v1/employees/{id}/versions': {
    allowed: ITS_TEAM_OWNERS,
    request: employee({ body: { basedOn: 1, preview: true } }),
  },
  'PATCH /api/v1/employees/{id}': { allowed: PLATFORM, request: employee({ body: { managed: false } }) },

  'GET /api/v1/runs': { allowed: ANY_ROLE, general: true },
  'GET /api/v1/runs/{id}': { allowed: ITS_TEAM, request: run() },
  'GET /api/v1/runs/{id}/kpis/{key}': { allowed: ITS_TEAM, request: run('cash') },
  'GET /api/v1/runs/{id}/measures/{key}/rows': { allowed: ITS_TEAM, request: run('bank_balance') },
  'POST /api/v1/employees/{id}/runs': { allowed: ITS_TEAM_OWNERS, request: employee({ body: { date: AGENCY_DATE } }) },
  'POST /api/v1/runs/{id}/revisions': { allowed: ITS_TEAM_OWNERS, request: run() },

  'POST /api/v1/employees/{id}/questions': {
    allowed: [...ITS_TEAM_OWNERS, 'member'],
    request: employee({ body: { text: ' ' } }),
    status: 400,
  },
  'GET /api/v1/employees/{id}/conversations': { allowed: [...ITS_TEAM_OWNERS, 'member'], request: employee() },
  'GET /api/v1/conversations/{id}': {
    allowed: [...ITS_TEAM_OWNERS, 'member'],
    async request({ home, analyst, people, unique }, who) {
      const key = unique('question');
      const { conversationId } = await recordQuestion(home.scope, {
        ...{ employeeId: analyst.id, eventKey: key, conversationKey: key, text: 'Cash?' },
        askerUserId: people[who === 'nobody' || who === 'outsider' ? 'owner' : who].id,
        replyTo: { channel: 'portal' },
      });
      return { params: { id: conversationId } };
    },
  },
};
