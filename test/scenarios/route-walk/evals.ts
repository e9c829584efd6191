import { getEmployee } from '../../../store/employees.js';
import { openEvaluation } from '../../../store/evals/evaluations.js';
import type { Row } from './row.js';
import { ANY_ROLE, ANY_TEAM_OWNER, ITS_TEAM, ITS_TEAM_OWNERS } from './who.js';
import type { World } from './world.js';

const employee = ({ analyst }: World) => ({ params: { id: analyst.id } });

async function evaluation({ home, analyst }: World) {
  const plan = { trials: [], passRate: 1, employeeId: analyst.id };
  const { evaluationId } = await openEvaluation(home.scope, { purpose: 'change', employeeId: analyst.id }, plan);
  return { params: { id: evaluationId } };
}

async function rejected({ home, waiting }: World) {
  const { id } = await waiting.held();
  await home.scope.db.action.update({ where: { id }, data: { status: 'rejected', decidedAt: new Date() } });
  return { params: { id } };
}

const edit = (body: object) => async (world: World) => ({
  ...employee(world),
  body: { basedOn: (await getEmployee(world.home.scope, world.analyst.id)).version.number, ...body },
});

export const evalRows: Record<string, Row> = {
  'GET /api/v1/evaluations/{id}': { allowed: ITS_TEAM, request: evaluation },
  'GET /api/v1/employees/{id}/evals': { allowed: ITS_TEAM, request: employee },
  'POST /api/v1/employees/{id}/evaluations': { allowed: ITS_TEAM_OWNERS, request: employee },
  'POST /api/v1/employees/{id}/evals/retirements': {
    allowed: ITS_TEAM_OWNERS,
    request: edit({ caseId: 'no-such-case', reason: 'Gone.' }),
    status: 404,
  },
  'POST /api/v1/employees/{id}/evals/updates': { allowed: ITS_TEAM_OWNERS, request: edit({}) },
  'GET /api/v1/employees/{id}/examples': {
    allowed: ITS_TEAM,
    request: (world) => rejected(world).then(() => employee(world)),
  },
  'PUT /api/v1/examples/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: async ({ waiting }) => ({ params: { id: (await waiting.held()).id }, body: {} }),
    status: 409,
  },
  'DELETE /api/v1/examples/{id}': { allowed: ITS_TEAM_OWNERS, request: rejected },
  'GET /api/v1/reviews/export': { allowed: ANY_TEAM_OWNER, general: true },
  'GET /api/v1/quality': { allowed: ANY_ROLE, general: true },
};
