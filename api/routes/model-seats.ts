import { z } from 'zod';
import type { Tier } from '../../domain/models/request.js';
import { chooseRoutes } from '../../domain/models/routing.js';
import { getEmployee, listEmployees } from '../../store/employees.js';
import { assignModels } from '../../store/models/assign.js';
import { assignmentOf, listRoutes } from '../../store/models/routes.js';
import { teamOfEmployee } from '../analyst/places.js';
import { idParams, named } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { assignmentSchema as assignment } from '../models/schemas.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { requireNoRegression } from '../orchestration/evidence.js';

const tried = z.array(z.string()).describe('The names of the connections that a call would try, in order');

const list = route({
  endpoint: 'GET /api/v1/model-assignments',
  summary: "Each seat's models, and what would serve each tier now",
  access: 'keys.assign',
  over: 'any-team',
  response: pageOf(z.object({ employee: named, assignment, fast: tried, reasoning: tried })),
  async handle({ scope, services, teamIds }) {
    const [routes, employees] = await Promise.all([listRoutes(scope, services.settings), listEmployees(scope)]);
    const seats = employees
      .filter(({ teamId }) => teamIds.includes(teamId))
      .map(async ({ id, name }) => {
        const assignment = await assignmentOf(scope, id);
        const serving = (tier: Tier): string[] => chooseRoutes(routes, assignment, tier).map((each) => each.name);
        return { employee: { id, name }, assignment, fast: serving('fast'), reasoning: serving('reasoning') };
      });
    return { items: await Promise.all(seats), nextCursor: null };
  },
});

const assign = route({
  endpoint: 'PUT /api/v1/employees/{id}/models',
  summary: "Replace a seat's models, from the allowlist. With none, the default serves it",
  access: 'keys.assign',
  params: idParams,
  over: teamOfEmployee,
  body: assignment,
  async handle({ scope, services, params, body }) {
    await requireNoRegression(services, scope, await getEmployee(scope, params.id), { assignment: body });
    await assignModels(scope, services.settings, params.id, body);
    await dispatchDue(services, scope);
  },
});

export const modelSeatRoutes = [list, assign] as const;
