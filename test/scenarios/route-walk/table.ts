// Who may call each route, written from the role table in docs/access.md. It takes nothing from domain/access.ts.

import { addUpload } from '../../../api/analyst/uploads.js';
import { putBlobs } from '../../../store/blobs.js';
import { confirmContact } from '../../../store/contacts.js';
import { recordQuestion } from '../../../store/conversations/questions.js';
import { addConnection } from '../../../store/models/connections.js';
import { createOperatorToken, createToken } from '../../../store/people/tokens.js';
import { addRecipient } from '../../../store/recipients.js';
import { confirmAlias } from '../../../store/subjects.js';
import { AGENCY_DATE } from '../../support/agency.js';
import type { Call } from '../../support/api.js';
import { careRows } from './care.js';
import { evalRows } from './evals.js';
import { knowledgeRows } from './knowledge.js';
import { organizationRows } from './organization.js';
import { outwardRows } from './outward.js';
import { planRows } from './plans.js';
import { replayRows } from './replay.js';
import { repositoryRows } from './repositories.js';
import { skillRepositoryRows } from './skill-repository.js';
import { studioRows } from './studio.js';
import { toolRows } from './tools.js';
import { ANY_ROLE, ANY_TEAM_OWNER, ITS_TEAM, ITS_TEAM_OWNERS, OWNERS, PLATFORM } from './who.js';
import { workRows } from './work.js';
import type { Who, World } from './world.js';

export interface Row {
  allowed: Who[] | 'signed-in' | 'public';
  /** Made afresh for each caller. Whatever it names must belong to the analyst's team. */
  request?: (world: World, who: Who | 'nobody') => Call | Promise<Call>;
  /** The request names nothing of the first organization, so the outsider may make it in their own. */
  general?: boolean;
  /** It is in no organization, so the outsider gets 403 like anybody else, not 404. */
  ofDeployment?: boolean;
  /** What those allowed get, where a success would be costly to arrange and another test shows it. Default: any 2xx. */
  status?: number;
}

const deadLink = () => ({
  body: { kind: 'setup', token: 'x', name: 'A', email: 'a@example.com', password: 'x'.repeat(12) },
});
const books = (id = '') => ({ params: { id, name: 'quickbooks' } });
const teammate = async (world: World) => ({ params: { id: (await world.newTeammate()).id } });
const employee =
  (more: Call = {}) =>
  (world: World) => ({ params: { id: world.analyst.id }, ...more });
const run =
  (key = '') =>
  (world: World) => ({ params: { id: world.runId, key }, query: { revision: 1 } });
const alias = ({ unique }: World) => ({ kind: 'client', alias: unique('Old'), name: 'New' }) as const;
const lead = { audience: 'lead', channel: 'slack', address: 'U0LEAD001', category: 'None' } as const;
const contact = { client: 'Former client', email: 'billing@example.com' };
/** Never signed, so never called. */
const model =
  (body?: object) =>
  async ({ home, unique, api }: World) => {
    const setup = { name: unique('Model'), provider: 'compatible', url: api.url, model: 'm', options: {} } as const;
    return { params: { id: await addConnection(home.scope, setup) }, body };
  };
const slack = () => ({ params: { channel: 'slack' } });
const waiting = (kind: keyof World['waiting'], body?: object) => async (world: World) => ({
  params: { id: (await world.waiting[kind]()).id },
  body,
});

export const table: Record<string, Row> = {
  ...workRows,
  ...knowledgeRows,
  ...evalRows,
  ...studioRows,
  ...toolRows,
  ...skillRepositoryRows,
  ...repositoryRows,
  ...replayRows,
  ...organizationRows,
  ...planRows,
  ...outwardRows,
  ...careRows,
  'GET /healthz': { allowed: 'public' },
  'GET /freshz': { allowed: 'public', status: 503 },
  'GET /api/v1/openapi.json': { allowed: 'public' },
  'GET /api/v1/auth/status': { allowed: 'public' },
  'POST /api/v1/auth/sign-in': { allowed: 'public', request: () => ({ body: {} }), status: 400 },
  'POST /api/v1/auth/link': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/setup': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/invitation': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/reset': { allowed: 'public', request: deadLink, status: 404 },
  'POST /api/v1/auth/sign-out': { allowed: 'signed-in' },
  'POST /api/v1/auth/password': { allowed: 'signed-in', request: () => ({ body: {} }), status: 400 },
  'GET /api/v1/me': { allowed: 'signed-in' },
  'GET /api/v1/organizations': { allowed: 'signed-in' },

  'POST /api/v1/organizations': {
    allowed: PLATFORM,
    ofDeployment: true,
    request: ({ unique }) => ({ body: { slug: unique('new'), name: 'New' } }),
  },
  'POST /api/v1/organizations/default': { allowed: PLATFORM, ofDeployment: true },
  'GET /codec/access': { allowed: PLATFORM, ofDeployment: true },
  'POST /codec/decode': { allowed: PLATFORM, ofDeployment: true, request: () => ({ body: { payloads: [] } }) },

  'GET /api/v1/teams': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/teams': {
    allowed: OWNERS,
    request: ({ unique, home }) => ({ body: { name: unique('Team'), offeringId: home.team.offeringId } }),
  },

  'GET /api/v1/people': { allowed: ANY_TEAM_OWNER, general: true },
  'GET /api/v1/scopes': { allowed: ANY_TEAM_OWNER, general: true },
  'DELETE /api/v1/people/{id}': { allowed: OWNERS, request: teammate },
  'POST /api/v1/people/{id}/reset-link': { allowed: OWNERS, request: teammate },
  'POST /api/v1/memberships': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({
      body: { userId: (await world.newTeammate()).id, role: 'member', scopeId: world.teamId },
    }),
  },
  'DELETE /api/v1/memberships/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: { id: (await world.newTeammate()).membershipId } }),
  },
  'GET /api/v1/invitations': { allowed: ANY_TEAM_OWNER, general: true },
  'POST /api/v1/invitations': {
    allowed: ITS_TEAM_OWNERS,
    request: ({ unique, teamId }) => ({
      body: { email: `${unique('new')}@example.com`, role: 'member', scopeId: teamId },
    }),
  },
  'DELETE /api/v1/invitations/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: { id: (await world.newInvitation()).id } }),
  },

  'GET /api/v1/tokens': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/tokens': { allowed: ANY_ROLE, general: true, request: () => ({ body: { name: 'Mine' } }) },
  'DELETE /api/v1/tokens/{id}': {
    allowed: ANY_ROLE,
    async request({ home, people }, who) {
      const stranger = who === 'nobody' || who === 'outsider';
      const token = await (stranger
        ? createOperatorToken(home.scope, 'Ours')
        : createToken(home.scope, people[who].id, 'Mine'));
      return { params: { id: token.id } };
    },
  },

  'GET /api/v1/audit': { allowed: ANY_TEAM_OWNER, general: true, request: () => ({ query: { limit: 200 } }) },
  'GET /api/v1/audit/export': { allowed: ANY_TEAM_OWNER, general: true },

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

  'GET /api/v1/models': { allowed: ANY_TEAM_OWNER, general: true },
  'POST /api/v1/models': { allowed: OWNERS, general: true, request: () => ({ body: {} }), status: 400 },
  'PATCH /api/v1/models/{id}': { allowed: OWNERS, request: model({ model: 'other' }) },
  'DELETE /api/v1/models/{id}': { allowed: OWNERS, request: model() },
  'PUT /api/v1/models/{id}/signature': { allowed: OWNERS, request: model({ retention: 'self_hosted' }) },
  'DELETE /api/v1/models/{id}/signature': { allowed: OWNERS, request: model() },
  'POST /api/v1/models/{id}/test': {
    allowed: OWNERS,
    general: true,
    request: () => ({ params: { id: 'environment' } }),
    status: 404,
  },
  'GET /api/v1/model-assignments': { allowed: ANY_TEAM_OWNER, general: true },
  'PUT /api/v1/employees/{id}/models': { allowed: ITS_TEAM_OWNERS, request: employee({ body: {} }) },
  'GET /api/v1/runs/{id}/model-calls': { allowed: ITS_TEAM, request: run() },
  'GET /api/v1/runs/{id}/model-calls/{callId}': {
    allowed: ITS_TEAM,
    request: ({ runId }) => ({ params: { id: runId, callId: runId } }),
    status: 404,
  },
  'GET /api/v1/costs': { allowed: ANY_TEAM_OWNER, general: true },
  'GET /api/v1/budgets': { allowed: OWNERS, general: true },
  'PATCH /api/v1/budgets': { allowed: OWNERS, general: true, request: () => ({ body: {} }) },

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
