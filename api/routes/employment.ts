import { z } from 'zod';
import { describeType } from '../../domain/actions/catalogue.js';
import { TASK_CAUSES } from '../../domain/board/tasks.js';
import { spendSchema } from '../../domain/models/spend.js';
import { getEmployee } from '../../store/employees.js';
import { ActionStatus, RunTrigger } from '../../store/generated/client.js';
import { listPermitted, setDocuments } from '../../store/staff/documents.js';
import { listHistory } from '../../store/staff/history.js';
import { letGo, setPaused } from '../../store/staff/tenure.js';
import { teamOfEmployee } from '../analyst/places.js';
import { runStatus } from '../analyst/schemas.js';
import { id, idParams, instant, named } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { settleStaff } from '../orchestration/staffing.js';
import { holds } from '../staff/places.js';
import { documentIds, employeeSummary, summaryOf } from '../staff/views.js';

const ofEmployee = { params: idParams, over: teamOfEmployee } as const;

const pause = route({
  ...ofEmployee,
  endpoint: 'PUT /api/v1/employees/{id}/pause',
  summary: 'Pauses an employee, which then starts no run and calls no model, or resumes it',
  access: 'employee.run',
  body: z.object({ paused: z.boolean() }),
  response: employeeSummary,
  async handle({ services, scope, params, body }) {
    await setPaused(scope, params.id, body.paused);
    await settleStaff(services, scope);
    return summaryOf(await getEmployee(scope, params.id));
  },
});

const depart = route({
  ...ofEmployee,
  endpoint: 'POST /api/v1/employees/{id}/departure',
  summary: 'Lets an employee go, for good. Its seat and tasks pass to a person, or stay open',
  access: 'employee.configure',
  body: z.strictObject({ successorId: id.nullable().default(null).describe('The person who takes the seat') }),
  response: employeeSummary,
  async handle({ services, scope, params, body }) {
    await letGo(scope, params.id, body.successorId);
    await settleStaff(services, scope);
    return summaryOf(await getEmployee(scope, params.id));
  },
});

const documents = route({
  ...ofEmployee,
  endpoint: 'GET /api/v1/employees/{id}/documents',
  summary: 'The files that an employee may read when it works on a task',
  access: 'outputs.view',
  response: pageOf(named),
  handle: async ({ scope, params }) => ({
    items: await listPermitted(scope, await getEmployee(scope, params.id)),
    nextCursor: null,
  }),
});

const permit = route({
  ...ofEmployee,
  endpoint: 'PUT /api/v1/employees/{id}/documents',
  summary: 'Replaces the files that an employee may read when it works on a task',
  access: 'employee.configure',
  body: z.object({ documentIds }),
  handle: ({ scope, params, body }) => setDocuments(scope, params.id, body.documentIds),
});

const stint = z.object({
  id: id.describe("The run's"),
  date: z.string(),
  createdAt: instant,
  cause: z.enum([...Object.values(RunTrigger), ...TASK_CAUSES]),
  task: z
    .object({ id, teamId: id, number: z.int(), title: z.string(), deletedAt: instant.nullable() })
    .nullable()
    .describe('Null for an analysis'),
  status: runStatus,
  problems: z.array(z.string()),
  actions: z.array(
    z.object({ id, label: z.string(), status: z.enum(ActionStatus), edited: z.boolean(), decidedBy: named.nullable() }),
  ),
  spend: spendSchema.nullable().describe('Null for a caller who may not see costs'),
});

const history = route({
  ...ofEmployee,
  endpoint: 'GET /api/v1/employees/{id}/history',
  summary: "An employee's analyses and runs on tasks, the latest date first, with what people decided",
  access: 'outputs.view',
  query: pageQuery,
  response: pageOf(stint),
  async handle({ params, query, ...granted }) {
    const { scope } = granted;
    const seesCosts = holds(granted, 'keys.assign', (await getEmployee(scope, params.id)).teamId);
    const page = await paginate(
      query,
      z.tuple([z.iso.date(), id]),
      (before, take) => listHistory(scope, params.id, before, take),
      (run): [string, string] => [run.date, run.id],
    );
    const items = page.items.map(({ taskRun, trigger, revision, actions, spend, ...run }) => ({
      ...run,
      cause: taskRun?.cause ?? trigger ?? 'manual',
      task: taskRun?.task ?? null,
      status: revision?.status ?? 'queued',
      problems: revision?.problems ?? [],
      actions: actions.map((action) => ({ ...action, label: describeType(action.type).label })),
      spend: seesCosts ? spend : null,
    }));
    return { ...page, items };
  },
});

export const employmentRoutes = [pause, depart, documents, permit, history] as const;
