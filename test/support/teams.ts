import { randomUUID } from 'node:crypto';
import type { Servers } from '../../cli/servers/open.js';
import { setDial } from '../../store/actions/autonomy.js';
import { ensureOrganization } from '../../store/organizations.js';
import { type Api, type Call, caller } from './api.js';
import { startFakeModel } from './fake-model.js';
import { teamReply } from './team-model.js';
import { until } from './until.js';

export interface TeamsOptions {
  /** Of both employees, as if they had served their training. Default: gated, with no grant. */
  dial?: 'shadow' | 'draft_only' | 'gated' | 'autonomous';
  /** Over the link that carries Product's stories to QA as tests. */
  link?: object;
  connected?: boolean;
  /** Runs both eval packs, which a grant needs. */
  baseline?: boolean;
  /** Of an API in another process. */
  url?: string;
}

export type Teams = Awaited<ReturnType<typeof openTeams>>;

/** A new organization with a Product team and a QA team, an employee in each, a link and a scripted model. */
export async function openTeams(servers: Servers & { api: Api }, options: TeamsOptions = {}) {
  const { db, keyring, api } = servers;
  const system = { db, keyring, actor: { type: 'system' } } as const;
  const organization = await ensureOrganization(system, `t-${randomUUID()}`);
  const scope = { ...system, organizationId: organization.id };
  const [owner, model] = await Promise.all([api.as('owner', organization), startFakeModel({ reply: teamReply })]);
  const call = options.url ? caller(options.url, owner.headers) : owner;

  /** Under /api/v1, and it must succeed. */
  async function ask(endpoint: string, body?: unknown, as = call, more: Call = {}) {
    const reply = await as(endpoint.replace(' /', ' /api/v1/'), { body, ...more });
    if (reply.status >= 300) throw new Error(`${endpoint}: ${reply.text}`);
    return reply.body;
  }
  const list = async (path: string, query = {}, as = call) =>
    (await ask(`GET ${path}`, undefined, as, { query: { limit: 200, ...query } })).items;

  async function team(name: string, slug: string) {
    const { id } = await ask('POST /teams', { name });
    const employee = await ask('POST /employees', { slug, teamId: id });
    await setDial(scope, employee.id, options.dial ?? 'gated', true);
    // Before the model is connected, so that none is called.
    if (options.baseline) await ask(`POST /employees/${employee.id}/evaluations`);
    return { id, employee, seatId: employee.seatId as string };
  }
  const [product, qa] = [await team('Product', 'product-owner'), await team('QA', 'qa')];
  const forward = { fromTeamId: product.id, toTeamId: qa.id, carries: 'story', creates: 'test', intake: 'auto' };
  const link = await ask('POST /team-links', { ...forward, ...options.link });
  const connect = () =>
    ask('POST /models', { name: 'Scripted', ...model.setup, signature: { retention: 'self_hosted' } });
  if (options.connected !== false) await connect();

  const get = ({ id }) => ask(`GET /tasks/${id}`);
  const create = (fields = {}, as = call) =>
    ask('POST /tasks', { teamId: product.id, title: 'Customers want CSV export', type: 'spec', ...fields }, as);
  /** Waits until the task passes the test, and gives it. */
  const reaches = (task, test) => until(async () => [await get(task)].find(test));

  return {
    ...{ organization, scope, db, owner, call, model, product, qa, link, ask, list, connect, get, create, reaches },
    /** A new platform admin, who may connect the tests' hosts on loopback. */
    admin: () => api.as('platform_admin', organization),
    /** A spec task for the Product Owner. */
    assign: (fields = {}) => create({ assigneeSeatId: product.seatId, ...fields }),
    patch: ({ id }, change: object, as = call) => ask(`PATCH /tasks/${id}`, change, as),
    /** The oldest first. */
    comments: async ({ id }) => (await list(`/tasks/${id}/comments`)).reverse(),
    say: ({ id }, body: string, more = {}, as = call) => ask(`POST /tasks/${id}/comments`, { body, ...more }, as),
    /** Waits for the task's held action, and gives its receipt. */
    async held(task) {
      const { work } = await reaches(task, ({ work }) => work?.state === 'waiting_for_approval');
      return ask(`GET /actions/${work.actionId}`);
    },
    decide: ({ id, version }, decision = 'approve', more = {}) =>
      ask(`POST /approvals/${id}/decision`, { decision, version, ...more }),
    /** A new person with a role on a team, a name and a seat in it. */
    async person(name: string, role: 'team_owner' | 'member' = 'member', teamId: string = product.id) {
      const as = await api.as(role, organization, teamId);
      await db.user.update({ where: { id: as.id }, data: { name } });
      const seat = await ask(`POST /teams/${teamId}/seats`, { role: 'Engineer', userId: as.id });
      return Object.assign(as, { seatId: seat.id as string });
    },
    /** Waits until no run, handoff, delivery or woken hold has anything left to do, so that counts are final. */
    idle: () =>
      until(async () => {
        const own = { organizationId: organization.id };
        const busy = await db.$transaction(
          [
            db.runRevision.count({ where: { ...own, finishedAt: null } }),
            db.handoff.count({ where: { ...own, status: { in: ['emitted', 'accepted'] } } }),
            db.delivery.count({ where: { ...own, status: { in: ['pending', 'sending'] } } }),
            db.action.count({ where: { ...own, wakeAt: { lte: new Date() } } }),
          ],
          { isolationLevel: 'RepeatableRead' },
        );
        return busy.every((count) => count === 0);
      }),
    close: model.close,
  };
}
