import { employee, type Row, run, waiting } from './row.js';
import { ANY_ROLE, ANY_TEAM_OWNER, ITS_TEAM, ITS_TEAM_OWNERS, OWNERS } from './who.js';

export const approvalRows: Record<string, Row> = {
  'GET /api/v1/approvals': { allowed: ANY_TEAM_OWNER, general: true },
  'POST /api/v1/approvals/{id}/decision': {
    allowed: ITS_TEAM_OWNERS,
    request: waiting('held', { decision: 'approve', version: 1 }),
  },
  'POST /api/v1/approvals/{id}/check': { allowed: ITS_TEAM_OWNERS, request: waiting('held', { payload: {} }) },
  'GET /api/v1/actions': { allowed: ANY_ROLE, general: true },
  'GET /api/v1/actions/{id}': { allowed: ITS_TEAM, request: waiting('held') },
  'GET /api/v1/deliveries': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/deliveries/{id}/resolution': {
    allowed: ITS_TEAM_OWNERS,
    request: waiting('deadLetter', { resolution: 'discard' }),
  },
  'POST /api/v1/dead-letters/replay': {
    allowed: ANY_TEAM_OWNER,
    general: true,
    request: () => ({ body: { channel: 'slack' } }),
  },
  'GET /api/v1/inbox': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/alerts/{id}/dismissal': { allowed: ITS_TEAM_OWNERS, request: waiting('alert') },
  'GET /api/v1/employees/{id}/flags': { allowed: ITS_TEAM, request: employee() },
  'GET /api/v1/employees/{id}/directives': { allowed: ITS_TEAM, request: employee() },
  'POST /api/v1/employees/{id}/directives': {
    allowed: ITS_TEAM_OWNERS,
    request: (world) => employee({ body: { kind: 'context', text: world.unique('Note') } })(world),
  },
  'PUT /api/v1/directives/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: (world) => waiting('directive', { kind: 'context', text: world.unique('Note'), version: 1 })(world),
  },
  'PATCH /api/v1/directives/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: waiting('directive', { status: 'ended', version: 1 }),
  },
  'GET /api/v1/employees/{id}/insights': { allowed: ITS_TEAM, request: employee() },
  'PATCH /api/v1/insights/{id}': { allowed: ITS_TEAM_OWNERS, request: waiting('insight', { status: 'accepted' }) },
  'GET /api/v1/runs/{id}/memory': { allowed: ITS_TEAM, request: run() },
  'POST /api/v1/employees/{id}/run-reviews': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => employee({ body: { retiredId: (await world.waiting.retired()).id } })(world),
  },
  'PATCH /api/v1/flags/{id}': { allowed: ITS_TEAM_OWNERS, request: waiting('flag', { snooze: 'worse' }) },
  'GET /api/v1/employees/{id}/autonomy': { allowed: ITS_TEAM, request: employee() },
  'PUT /api/v1/employees/{id}/dial': { allowed: ITS_TEAM_OWNERS, request: employee({ body: { dial: 'shadow' } }) },
  'PUT /api/v1/employees/{id}/grants/{type}': {
    allowed: ITS_TEAM_OWNERS,
    request: ({ analyst }) => ({ params: { id: analyst.id, type: 'brief' }, body: { tier: 'approval' } }),
  },
  'POST /api/v1/employees/{id}/restoration': { allowed: ITS_TEAM_OWNERS, request: employee() },
  'GET /api/v1/kill-switch': { allowed: ANY_ROLE, general: true },
  'PUT /api/v1/kill-switch': { allowed: OWNERS, general: true, request: () => ({ body: { halted: false } }) },
};
