import { z } from 'zod';
import type { Pack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import { caseId, phrase } from '../../domain/evals/case.js';
import { retireCase } from '../../domain/evals/edit-cases.js';
import { packEntries } from '../../domain/evals/plan.js';
import { readEvalPack } from '../../domain/evals/read-cases.js';
import { PARTS, partsOf } from '../../domain/evals/trial.js';
import { findStale, rateAnew } from '../../integrations/evals/rate-anew.js';
import { readAtOnce } from '../../store/at-once.js';
import { getEmployee, refuseIfLeft } from '../../store/employees.js';
import { findBaseline, getEvaluation, listEvaluations } from '../../store/evals/evaluations.js';
import { exampleEntries, restateExamples } from '../../store/evals/pack-examples.js';
import { MODEL_STANDINGS, standingOfModels } from '../../store/evals/recheck.js';
import { loadStoredDay } from '../../store/replay/past-day.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { teamOfEmployee } from '../analyst/places.js';
import { evaluationSchema, summaryOf, summarySchema, viewOf } from '../evals/views.js';
import { idParams } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { evaluateEmployee } from '../orchestration/evaluations.js';

const MOST_RECENT = 10;
const basedOn = z.int32().describe('The version that was seen. If another is in force, the reply is 409');

const get = route({
  endpoint: 'GET /api/v1/evaluations/{id}',
  summary: "One run of a set of cases, with each result and what it cost. An employee's is its team's to see",
  access: 'outputs.view',
  params: idParams,
  over: 'any-team',
  response: evaluationSchema,
  handle: ({ scope, params, teamIds }) =>
    readAtOnce(scope, async (reader) => {
      const evaluation = await getEvaluation(reader, params.id);
      if (evaluation.employeeId && !teamIds.includes((await getEmployee(reader, evaluation.employeeId)).teamId))
        throw new Fault('forbidden', "That evaluation is of another team's employee.");
      return viewOf(reader, evaluation);
    }),
});

const pack = route({
  endpoint: 'GET /api/v1/employees/{id}/evals',
  summary: "An employee's eval pack, its baseline and its latest evaluations",
  access: 'outputs.view',
  params: idParams,
  over: teamOfEmployee,
  response: z.object({
    criteria: z.array(z.string()),
    passRate: z.number(),
    cases: z.array(z.object({ id: z.string(), title: z.string(), parts: z.array(z.enum(PARTS)) })),
    retired: z.record(z.string(), z.string()).describe('The reason, by the id of the case'),
    baseline: summarySchema.nullable(),
    models: z
      .enum(MODEL_STANDINGS)
      .nullable()
      .describe("Whether its present models have passed what its baseline's did"),
    recent: z.array(summarySchema),
  }),
  async handle({ scope, services, params }) {
    const files = (await getEmployee(scope, params.id)).version.files as Pack;
    const { acceptance, retired } = readEvalPack(files);
    const baseline = await findBaseline(scope, params.id);
    return {
      ...{ ...acceptance, retired, baseline: baseline ? summaryOf(baseline) : null },
      models: (await standingOfModels(scope, services.settings, params.id))?.standing ?? null,
      cases: packEntries(files).map(({ id, title, test }) => ({ id, title, parts: partsOf(test) })),
      recent: (await listEvaluations(scope, { employeeId: params.id }, MOST_RECENT)).map(summaryOf),
    };
  },
});

const run = route({
  endpoint: 'POST /api/v1/employees/{id}/evaluations',
  summary:
    "Runs an employee's eval pack. If it passes, it is the new baseline. It has ended already unless it needs a worker",
  access: 'employee.run',
  params: idParams,
  over: teamOfEmployee,
  response: evaluationSchema,
  status: 201,
  handle: async ({ services, scope, params }) =>
    viewOf(scope, await evaluateEmployee(services, scope, await getEmployee(scope, params.id))),
});

const retire = route({
  endpoint: 'POST /api/v1/employees/{id}/evals/retirements',
  summary: 'Gives up a case that no longer applies, as a new version that keeps the reason',
  access: 'employee.configure',
  params: idParams,
  over: teamOfEmployee,
  body: z.strictObject({ basedOn, caseId, reason: phrase }),
  response: z.object({ version: z.int() }),
  async handle({ scope, params, body }) {
    const { slug, version } = await getEmployee(scope, params.id);
    const edited = retireCase(version.files as Pack, body.caseId, body.reason);
    return {
      version: (await applyPack(scope, { slug, pack: edited, origin: 'custom', basedOn: body.basedOn })).version.number,
    };
  },
});

const update = route({
  endpoint: 'POST /api/v1/employees/{id}/evals/updates',
  summary: 'After a change of thresholds or rules, makes the cases expect the ratings and flags that now come out',
  access: 'employee.configure',
  params: idParams,
  over: teamOfEmployee,
  body: z.strictObject({ basedOn }),
  response: z.object({ version: z.int(), updated: z.array(z.string()).describe('The ids of the cases') }),
  async handle({ scope, params, body }) {
    const employee = await getEmployee(scope, params.id);
    const { slug, version, config } = employee;
    refuseIfLeft(employee);
    if (body.basedOn !== version.number)
      throw new Fault('conflict', `Somebody has saved version ${version.number} since. Reload, and look again.`);
    const { pack: edited, updated } = await rateAnew(version.files as Pack, config);
    const stale = await findStale(await exampleEntries(scope, params.id), config, (id) => loadStoredDay(scope, id));
    const saved = await applyPack(scope, { slug, pack: edited, origin: 'custom', basedOn: body.basedOn });
    await restateExamples(scope, employee, stale);
    return { version: saved.version.number, updated: [...updated, ...stale.keys()] };
  },
});

export const evaluationRoutes = [get, pack, run, retire, update] as const;
