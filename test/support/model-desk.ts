import { onTestFinished } from 'vitest';
import { askModel } from '../../activities/models/ask-model.js';
import { ensureEmployee } from '../../api/orchestration/staffing.js';
import { addDays } from '../../domain/calendar.js';
import type { ModelRequest } from '../../domain/models/request.js';
import { readSettings } from '../../settings.js';
import { openRevision } from '../../store/runs/open-revision.js';
import { type FakeModel, type FakeModelOptions, startFakeModel } from './fake-model.js';
import type { Served } from './served.js';

export const CLIENT = 'Fernhill "Old" Bakery';
export const PERSON = 'Odalys Brightwater';

export const says = (text: string, more: Partial<ModelRequest> = {}): ModelRequest => ({
  ...{ step: 'report', key: text, maxOutputTokens: 100 },
  messages: [{ role: 'user', parts: [{ kind: 'prose', text }] }],
  ...more,
});

/** Closed when the test ends. */
export async function fakeModel(options?: FakeModelOptions) {
  const fake = await startFakeModel(options);
  onTestFinished(fake.close);
  return fake;
}

/** A new organization whose analyst has open runs that no workflow works on, so that a test makes their calls. */
export async function openDesk(served: Served, environment: Record<string, string> = {}) {
  const organization = await served.organization();
  const { scope, slug, id: organizationId } = organization;
  const [employee, owner] = await Promise.all([
    ensureEmployee(scope, 'ops-analyst'),
    served.api.as('owner', organization),
  ]);
  const known = [
    { kind: 'client', name: CLIENT },
    { kind: 'person', name: PERSON },
  ] as const;
  await served.db.subject.createMany({ data: known.map((each) => ({ ...each, organizationId, key: each.name })) });
  const services = { ...served, settings: readSettings({ CADRE_ORG: slug, ...environment }) };

  /** As the owner, under /api/v1, and it must succeed. */
  async function api(endpoint: string, body?: unknown) {
    const reply = await owner(endpoint.replace(' /', ' /api/v1/').replace('{employee}', employee.id), { body });
    if (reply.status >= 300) throw new Error(`${endpoint}: ${reply.text}`);
    return reply.body;
  }

  let runs = 0;
  async function newRun() {
    const date = addDays('2026-01-01', runs++);
    const { runId, id: revisionId } = await openRevision(scope, { employee, date, trigger: 'manual' });
    const ref = { organizationId, employeeId: employee.id, runId, revisionId };
    return {
      ref,
      ask: <Reply>(request: ModelRequest<Reply>, limits?: { mostCalls: number }) =>
        askModel(services, ref, request, limits),
      calls: () => served.db.modelCall.findMany({ where: { revisionId }, orderBy: { id: 'asc' } }),
    };
  }

  let connections = 0;
  return {
    ...{ organization, scope, services, employee, owner, api, newRun, ...(await newRun()) },
    async connect(fake: FakeModel, { signed = true, ...more }: Record<string, unknown> = {}): Promise<string> {
      const { id } = await api('POST /models', { name: `Model ${++connections}`, ...fake.setup, ...more });
      if (signed) await api(`PUT /models/${id}/signature`, { retention: 'self_hosted' });
      return id;
    },
    alerts: async () => (await api('GET /inbox')).items.flatMap(({ alert }) => alert ?? []),
  };
}
