import { z } from 'zod';
import { ACTION_TYPES, GRANTABLE_TYPES, RISKS } from '../../domain/actions/catalogue.js';
import { DIALS, GATE_OUTCOMES, GRANT_TIERS, gate } from '../../domain/actions/gate.js';
import { proposableTypes } from '../../domain/staff/proposable.js';
import { listTrackRecord, loadStanding, setDial, setGrant } from '../../store/actions/autonomy.js';
import { countErrors, restore } from '../../store/actions/safety.js';
import { getEmployee } from '../../store/employees.js';
import { findBaseline } from '../../store/evals/evaluations.js';
import type { Reader } from '../../store/scope.js';
import { configInForce } from '../../store/skills/in-force.js';
import { teamOfEmployee } from '../analyst/places.js';
import { idParams, instant } from '../frame/fields.js';
import { route } from '../frame/route.js';

const tier = z.enum([...GRANT_TIERS, 'approval']);
const count = z.int().default(0);

const autonomySchema = z
  .object({
    dial: z.enum(DIALS).describe('`draft_only` is training'),
    trainingEndsAt: instant.nullable().describe('From then on, a person may sign it off by turning the dial up'),
    signedOffAt: instant.nullable(),
    degradedAt: instant.nullable(),
    hasBaseline: z.boolean().describe('Its eval pack has passed. Until then, no type can be graduated'),
    errorBudget: z.object({ spent: z.int(), errors: z.int(), within: z.string() }),
    types: z.array(
      z.object({
        type: z.enum(GRANTABLE_TYPES),
        label: z.string(),
        risk: z.enum(RISKS),
        tier,
        outcome: z.enum(GATE_OUTCOMES).describe('What the gate would do with a confident one now'),
        reasons: z.array(z.string()),
        record: z.object({
          held: count.describe('Waiting for a decision now'),
          approved: count,
          edited: count.describe('Of those approved'),
          rejected: count,
          sentBack: count,
          expired: count,
          granted: count,
          recorded: count,
          meanEditDistance: z.number().nullable().default(null),
        }),
      }),
    ),
  })
  .meta({ id: 'Autonomy' });

async function autonomyOf(reader: Reader, employeeId: string): Promise<z.input<typeof autonomySchema>> {
  const [standing, records] = await Promise.all([
    loadStanding(reader, employeeId),
    listTrackRecord(reader, employeeId),
  ]);
  // A grant or a held draft outlives the skill or setting that led to it, and must stay in sight.
  const kept = [
    ...proposableTypes(await configInForce(reader, standing.employee)),
    ...standing.grants.map(({ actionType }) => actionType),
    ...records.filter(({ held }) => held > 0).map(({ type }) => type),
  ];
  const listed = GRANTABLE_TYPES.filter((type) => kept.includes(type));
  return {
    ...standing,
    hasBaseline: (await findBaseline(reader, employeeId)) !== undefined,
    errorBudget: {
      ...standing.employee.config.autonomy.errorBudget,
      spent: await countErrors(reader, standing.employee),
    },
    types: listed.map((type) => ({
      type,
      ...ACTION_TYPES[type],
      ...gate({ type, risk: ACTION_TYPES[type].risk, confidence: 1 }, standing),
      tier: standing.grants.find(({ actionType }) => actionType === type)?.tier ?? 'approval',
      record: records.find((record) => record.type === type) ?? {},
    })),
  };
}

const get = route({
  endpoint: 'GET /api/v1/employees/{id}/autonomy',
  summary: "An employee's dial, and its grant and record for each type of action that it can propose",
  access: 'outputs.view',
  params: idParams,
  over: teamOfEmployee,
  response: autonomySchema,
  handle: ({ scope, params }) => autonomyOf(scope, params.id),
});

const dial = route({
  endpoint: 'PUT /api/v1/employees/{id}/dial',
  summary: 'Turns the dial. Past training only once its period has run',
  access: 'autonomy.set',
  params: idParams,
  over: teamOfEmployee,
  body: z.object({ dial: z.enum(DIALS) }),
  response: autonomySchema,
  async handle({ scope, params, body }) {
    await setDial(scope, params.id, body.dial);
    return autonomyOf(scope, params.id);
  },
});

const grant = route({
  endpoint: 'PUT /api/v1/employees/{id}/grants/{type}',
  summary: 'Graduates one type of action, or with `approval` takes that back',
  access: 'autonomy.set',
  params: idParams.extend({ type: z.enum(GRANTABLE_TYPES) }),
  over: teamOfEmployee,
  body: z.object({ tier }),
  response: autonomySchema,
  async handle({ scope, params, body }) {
    await setGrant(scope, params.id, params.type, body.tier === 'approval' ? null : body.tier);
    return autonomyOf(scope, params.id);
  },
});

const restoration = route({
  endpoint: 'POST /api/v1/employees/{id}/restoration',
  summary: 'Ends degraded mode, with a fresh error budget',
  access: 'autonomy.set',
  params: idParams,
  over: teamOfEmployee,
  response: autonomySchema,
  async handle({ scope, params }) {
    await restore(scope, await getEmployee(scope, params.id));
    return autonomyOf(scope, params.id);
  },
});

export const autonomyRoutes = [get, dial, grant, restoration] as const;
