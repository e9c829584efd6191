import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { ensureOrganization } from '../../store/organizations.js';
import { getManifest, readSnapshot } from '../../store/snapshots.js';
import { AGENCY_DATE } from './agency.js';
import { startFakeQuickBooks } from './fake-quickbooks.js';
import { until } from './until.js';

export async function quickBooksForTest(options = {}) {
  const fake = await startFakeQuickBooks(options);
  onTestFinished(fake.close);
  return fake;
}

/** A new organization with nothing but an owner, who connects live sources through the API. */
export async function openLiveOffice({ db, keyring, api, temporal }) {
  const across = { db, keyring, actor: { type: 'system' } } as const;
  const organization = await ensureOrganization(across, `o-${randomUUID()}`);
  // So that no test meets the analyst's 07:00, when its Schedule would add a run.
  const settings = { ...organization.settings, timeZone: new Date().getUTCHours() === 6 ? 'Etc/GMT-1' : 'UTC' };
  await db.organization.update({ where: { id: organization.id }, data: { settings } });
  const scope = { ...across, organizationId: organization.id };
  const owner = await api.as('owner', organization);

  /** Under /api/v1, and it must succeed. */
  async function ask(endpoint: string, body?: unknown) {
    const reply = await owner(endpoint.replace(' /', ' /api/v1/'), { body });
    if (reply.status >= 300) throw new Error(`${endpoint}: ${reply.text}`);
    return reply.body;
  }
  const employee = async (slug = 'ops-analyst') =>
    (await ask('GET /employees')).items.find((each) => each.slug === slug);
  const start = async (date = AGENCY_DATE, slug?: string) =>
    ask(`POST /employees/${(await employee(slug)).id}/runs`, { date });

  async function ended({ id, revision }) {
    const where = { runId: id, number: revision, finishedAt: { not: null } };
    const row = await until(() => db.runRevision.findFirst({ where, include: { steps: true, snapshot: true } }));
    const { results } = await ask(`GET /runs/${id}`);
    return {
      ...row,
      metrics: results?.metrics,
      flags: results?.flags,
      value: (key: string) => results.metrics.find((each) => each.key === key && !each.subject).value,
      notes: (row.findings?.notes ?? []).map(({ source, message }) => `${source}: ${message}`).join('\n'),
      collect: row.steps.find(({ name }) => name === 'collect'),
    };
  }

  async function workflowOf({ id, revision }) {
    const { workflowId } = await db.runRevision.findFirst({ where: { runId: id, number: revision } });
    return temporal.workflow.getHandle(workflowId);
  }

  return {
    ...{ organization, scope, owner, ask, employee, start, ended, workflowOf },
    connect: (connection, name = connection.type) => ask(`PUT /sources/connections/${name}`, connection),
    connections: async () => (await ask('GET /sources/connections')).items,
    assign: async (name: string, use: object, slug?: string) =>
      ask(`PUT /employees/${(await employee(slug)).id}/sources/${name}`, use),
    run: async (date?: string, slug?: string) => ended(await start(date, slug)),
    pendingActivities: async (run) => (await (await workflowOf(run)).describe()).raw.pendingActivities,
    records: async ({ snapshotId }) => (await readSnapshot(scope, await getManifest(scope, snapshotId))).records,
    async upload(name: string, text: string) {
      const form = new FormData();
      form.set('file', new File([text], name));
      await ask('POST /sources/exports/files', form);
    },
    alerts: async (kind: string) => (await ask('GET /inbox')).items.filter(({ alert }) => alert?.kind === kind),
  };
}
