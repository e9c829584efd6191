import { randomUUID } from 'node:crypto';
import { sweepScheduleId } from '../../api/orchestration/schedules.js';
import type { Servers } from '../../cli/servers/open.js';
import { addDays, localDate } from '../../domain/calendar.js';
import { ensureOrganization } from '../../store/organizations.js';
import { agingReport } from './aging.js';
import { type Api, type Call, caller } from './api.js';
import type { FakeModel } from './fake-model.js';
import { startFakeSlack } from './fake-slack.js';
import { startMailbox } from './mailbox.js';
import { until } from './until.js';

/** Where it is now about noon, so that no test meets midnight or the analyst's 07:00. */
const hoursEast = 12 - new Date().getUTCHours();
const timeZone = `Etc/GMT${hoursEast > 0 ? '-' : '+'}${Math.abs(hoursEast)}`;
const today = localDate(new Date(), timeZone);
export const day = (offset = 0) => addDays(today, offset);

export const ALLOWLIST = {
  'ceo.email': 'ceo@example.com',
  'ceo.slack': 'U0CEO0001',
  'ops.slack': 'C0OPS0001',
  'lead.email': 'lead@example.com',
};
export const billingOf = (client: string) => `${client.toLowerCase().replace(/\W/g, '')}@client.example`;

/** Days late are counted to today. */
export type Debt = [client: string, amount: number, daysLate: number];

export interface OfficeOptions {
  /** Its clients' billing contacts are confirmed, unless `contacts` names which. */
  debts?: Debt[];
  contacts?: string[];
  /** Over the defaults, but for the digest and the brief's routes, which are off. */
  autonomy?: object;
  /** Thresholds, rules or a schedule. */
  edits?: object;
  delivery?: object;
  /** Default: signed off and gated, with grants for all but reminders. */
  shadow?: boolean;
  connected?: boolean;
  /** Of an API in another process. */
  url?: string;
}

export type Office = Awaited<ReturnType<typeof openOffice>>;

/** A new organization with an analyst, a mail server and a Slack of its own, set up by its owner through the API. */
export async function openOffice(servers: Servers & { api: Api }, options: OfficeOptions = {}) {
  const { db, keyring, api, temporal, taskQueue } = servers;
  const { debts = [['Fernhill', 1200, 20]], contacts = debts.map(([client]) => client) } = options;
  const organization = await ensureOrganization({ db, keyring, actor: { type: 'system' } }, `o-${randomUUID()}`);
  const [mailbox, slack, owner] = await Promise.all([startMailbox(), startFakeSlack(), api.as('owner', organization)]);
  const call = options.url ? caller(options.url, owner.headers) : owner;
  let employeeId = '';

  /** As the owner, under /api/v1, and it must succeed. `{employee}` is the analyst. */
  async function ask(endpoint: string, body?: unknown, more: Call = {}) {
    const path = endpoint.replace(' /', ' /api/v1/').replace('{employee}', employeeId);
    const reply = await call(path, { body, ...more });
    if (reply.status >= 300) throw new Error(`${endpoint}: ${reply.text}`);
    return reply.body;
  }
  const list = async (path: string, query = {}) =>
    (await ask(`GET ${path}`, undefined, { query: { limit: 200, ...query } })).items;

  async function upload(name: string, text: string) {
    const form = new FormData();
    form.set('file', new File([text], name));
    ({ employeeId } = await ask('POST /sources/exports/files', form));
  }
  const owe = (open: Debt[], asOf = day()) =>
    upload(
      'aging.csv',
      agingReport(
        asOf,
        open.map(([client, amount, late]) => [client, amount, day(-late)]),
      ),
    );

  let version = 1;
  async function configure(autonomy: object = {}, edits: object = {}) {
    // An aging report alone leaves most KPIs without a value, which would hold every brief for low confidence.
    const whole = {
      trainingDays: 0,
      confidence: { holdBelow: 0.5 },
      routes: { brief: [] },
      reminders: {},
      ...autonomy,
    };
    ({ version } = await ask('POST /employees/{employee}/versions', { basedOn: version, autonomy: whole, ...edits }));
  }
  const dial = (to: string) => ask('PUT /employees/{employee}/dial', { dial: to });
  const grant = (type: string, tier: string) => ask(`PUT /employees/{employee}/grants/${type}`, { tier });
  const connect = () =>
    Promise.all([ask('PUT /channels/email', mailbox.setup), ask('PUT /channels/slack', slack.setup)]);

  await ask('PATCH /settings', {
    timeZone,
    dateOrder: 'month-first',
    delivery: { firstRetry: '0.05s', ...options.delivery },
  });
  await owe(debts);
  await ask('POST /employees/{employee}/evaluations'); // The baseline that a grant needs.
  await configure(options.autonomy, options.edits);
  if (options.connected !== false) await connect();
  for (const client of new Set(contacts)) await ask('POST /contacts', { client, email: billingOf(client) });
  for (const [route, address] of Object.entries(ALLOWLIST)) {
    const [audience, channel] = route.split('.');
    await ask('POST /recipients', { audience, channel, address });
  }
  if (!options.shadow) {
    for (const stage of ['draft_only', 'gated']) await dial(stage);
    for (const type of ['brief', 'flag', 'digest', 'all_clear']) await grant(type, 'auto');
  }

  const receipt = ({ id }) => ask(`GET /actions/${id}`);
  return {
    ...{ organization, employeeId, mailbox, slack, owner, call, db, ask, list, upload, owe, configure, dial, grant },
    ...{ connect, receipt },
    /** Signs for it too. The first one serves every seat. `more` goes over the body of `POST /models`. */
    connectModel: ({ setup }: FakeModel, more: object = {}) =>
      ask('POST /models', { name: randomUUID(), ...setup, signature: { retention: 'self_hosted' }, ...more }),
    /** Runs a day to its end, and gives the run with its results. */
    async run(date = day(), timeoutMs?: number) {
      const { id, revision } = await ask('POST /employees/{employee}/runs', { date });
      const ended = { runId: id, number: revision, finishedAt: { not: null } };
      await until(() => db.runRevision.count({ where: ended }), timeoutMs);
      const { run, results } = await ask(`GET /runs/${id}`);
      return { ...run, results };
    },
    /** The oldest first. */
    actions: async (type: string) => (await list('/actions', { type })).reverse(),
    pending: async () => (await list('/approvals', { status: 'pending' })).reverse(),
    /** Gives the reply, whatever its status. */
    decide: ({ id, version }, decision = 'approve', more = {}, as = call) =>
      as(`POST /api/v1/approvals/${id}/decision`, { body: { decision, version, ...more } }),
    /** Waits for one of an action's outside deliveries to have that status. */
    delivered: (action, status = 'sent') =>
      until(async () =>
        (await list('/deliveries', { actionId: action.id, status })).find(({ channel }) => channel !== 'dashboard'),
      ),
    alerted: (kind: string) =>
      until(async () => (await list('/inbox')).find(({ alert }) => alert?.kind === kind)?.alert),
    /** Waits until no delivery is under way, so that a count of messages is final. */
    idle: () =>
      until(async () => {
        const busy = { organizationId: organization.id, status: { in: ['pending', 'sending'] } };
        return (await db.delivery.count({ where: busy })) === 0;
      }),
    /** Waits until each hold has taken its first step, after which a pending action's row stays as it is. */
    holding: () =>
      until(
        async () =>
          !(await db.action.count({ where: { organizationId: organization.id, wakeAt: { lte: new Date() } } })),
      ),
    /** Triggers the sweep's Schedule, and waits for a sweep that began after that. */
    async sweep() {
      const schedule = temporal.schedule.getHandle(sweepScheduleId(taskQueue));
      const since = new Date();
      await schedule.trigger('BUFFER_ALL');
      const { action } = await until(async () =>
        (await schedule.describe()).info.recentActions.findLast(({ takenAt }) => takenAt >= since),
      );
      await temporal.workflow.result(action.workflow.workflowId, action.workflow.firstExecutionRunId);
      return action.workflow;
    },
    /** As if its Schedule had been there, and silent, since before 07:00 that many days ago. */
    scheduledSince: (days: number) =>
      db.employee.update({
        where: { id: employeeId },
        data: { scheduledSince: new Date(Date.now() - (days * 24 + 8) * 3_600_000) },
      }),
    mailTo: (address: string) => mailbox.messages.filter(({ recipients }) => recipients.includes(address)),
    slackTo: (address: string) => slack.messages.filter(({ recipient }) => recipient === address),
    close: () => Promise.all([mailbox.close(), slack.close()]),
  };
}
