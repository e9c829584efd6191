import { z } from 'zod';
import { localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { ANALYSIS_STEPS } from '../../domain/results.js';
import { readAtOnce } from '../../store/at-once.js';
import { taskOfRun } from '../../store/board/details.js';
import { tracesOf } from '../../store/conversations/entries.js';
import { listQuestions } from '../../store/conversations/threads.js';
import { getEmployee } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import type { RunRequest } from '../../store/runs/open-revision.js';
import { findRevision } from '../../store/runs/revisions.js';
import { listSteps } from '../../store/runs/steps.js';
import { listRevisions, listRuns, type RunSummary, summarize } from '../../store/runs/summaries.js';
import type { Scope } from '../../store/scope.js';
import { exchangeSchema, exchangeView } from '../analyst/exchanges.js';
import { teamOfEmployee, teamOfRun } from '../analyst/places.js';
import { resultsOf } from '../analyst/results.js';
import { resultsSchema, revisionQuery, runDate, runStatus, runSummary } from '../analyst/schemas.js';
import { taskRef, traceSchema } from '../board/schemas.js';
import { idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { queueAnalysis } from '../orchestration/analyses.js';
import type { Services } from '../services.js';

async function run(services: Services, scope: Scope, request: RunRequest): Promise<RunSummary> {
  const { id } = await queueAnalysis(services, scope, request);
  return (await summarize(scope, [id]))[0] as RunSummary;
}

const list = route({
  endpoint: 'GET /api/v1/runs',
  summary: 'Runs, the latest date first',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery.extend({ employeeId: z.uuid().optional(), status: runStatus.optional() }),
  response: pageOf(runSummary),
  handle: ({ scope, teamIds, query }) =>
    paginate(
      query,
      z.tuple([z.iso.date(), z.uuid()]),
      (after, take) => listRuns(scope, { ...query, teamIds, after }, take),
      ({ date, id }): [string, string] => [date, id],
    ),
});

const get = route({
  endpoint: 'GET /api/v1/runs/{id}',
  summary: "A run's steps and results, for its newest revision or the one named",
  access: 'outputs.view',
  params: idParams,
  query: revisionQuery,
  over: teamOfRun,
  response: z.object({
    run: runSummary,
    revisions: z.array(runSummary),
    steps: z.array(
      z.object({
        name: z.string().describe('One in the loop of an agent run is numbered, as in `callModel/2`'),
        status: z.enum(['pending', 'running', 'completed', 'failed', 'skipped']),
        attempts: z.int(),
        outcome: z.string().nullable(),
        startedAt: z.string().nullable(),
        durationMs: z.number().nullable(),
      }),
    ),
    temporalUrl: z.string().nullable(),
    results: resultsSchema.nullable(),
    exchange: exchangeSchema.nullable().describe('For an agent run, its question and answer'),
    task: taskRef.nullable().describe('The task that it worked on'),
    trace: traceSchema.nullable().describe('What the assembler gave it'),
  }),
  handle: ({ scope, params, query, services: { temporalUiUrl, namespace } }) =>
    readAtOnce(scope, async (reader) => {
      const revision = await findRevision(reader, params.id, query.revision);
      const [revisions, steps, results] = await Promise.all([
        listRevisions(reader, params.id),
        listSteps(reader, revision.id),
        resultsOf(reader, revision),
      ]);
      const summary =
        revisions.find(({ revisionId }) => revisionId === revision.id) ?? (await summarize(reader, [revision.id]))[0];
      const isAgent = revision.run.kind === 'agent';
      const [[question] = [], task = null, traces] = isAgent
        ? await Promise.all([
            listQuestions(reader, { runId: params.id }, 1),
            taskOfRun(reader, params.id),
            tracesOf(reader, [revision.id]),
          ])
        : [];
      const workflowPath = `namespaces/${encodeURIComponent(namespace)}/workflows/${encodeURIComponent(revision.workflowId)}`;
      return {
        run: summary as RunSummary,
        revisions,
        exchange: question ? exchangeView(question) : null,
        task,
        trace: traces?.get(revision.id) ?? null,
        steps: (isAgent ? steps.map(({ name }) => name) : ANALYSIS_STEPS).map((name) => {
          const {
            status = 'pending' as const,
            attempts = 0,
            outcome = null,
            startedAt,
            finishedAt,
          } = steps.find((step) => step.name === name) ?? {};
          const durationMs = startedAt && finishedAt ? Math.max(0, finishedAt.getTime() - startedAt.getTime()) : null;
          return {
            name,
            status,
            attempts,
            outcome,
            durationMs,
            startedAt: attempts > 0 && startedAt ? startedAt.toISOString() : null,
          };
        }),
        temporalUrl: temporalUiUrl ? `${temporalUiUrl}/${workflowPath}` : null,
        results,
      };
    }),
});

const create = route({
  endpoint: 'POST /api/v1/employees/{id}/runs',
  summary: "Runs an employee's analysis, for today or another date",
  access: 'employee.run',
  params: idParams,
  over: teamOfEmployee,
  body: z.object({ date: runDate.optional() }),
  response: runSummary,
  status: 202,
  async handle({ services, scope, params, body }) {
    const date = body.date ?? localDate(new Date(), (await getOrganization(scope)).settings.timeZone);
    return run(services, scope, { employee: await getEmployee(scope, params.id), date, trigger: 'manual' });
  },
});

const again = route({
  endpoint: 'POST /api/v1/runs/{id}/revisions',
  summary: "Runs a day again, with today's sources and configuration",
  access: 'employee.run',
  params: idParams,
  over: teamOfRun,
  response: runSummary,
  status: 202,
  async handle({ services, scope, params }) {
    const { employeeId, date, trigger } = (await findRevision(scope, params.id)).run;
    if (!trigger)
      throw new Fault('conflict', 'Only an analysis can be run again. Ask again, or try again from the task.');
    return run(services, scope, { employee: await getEmployee(scope, employeeId), date, trigger });
  },
});

export const runRoutes = [list, get, create, again] as const;
