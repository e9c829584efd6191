import { z } from 'zod';
import { GATE_OUTCOMES, GRANT_TIERS, gate } from '../../domain/actions/gate.js';
import { Fault } from '../../domain/errors.js';
import { titleOf } from '../../domain/tools/describe.js';
import { grantTypeOf, riskOf } from '../../domain/tools/use.js';
import { loadStanding, setGrant } from '../../store/actions/autonomy.js';
import { getEmployee } from '../../store/employees.js';
import { assignTool, listAssignable } from '../../store/tools/seats.js';
import { teamOfEmployee } from '../analyst/places.js';
import { id, idParams } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { holds } from '../staff/places.js';
import { toolSchema, toolView } from '../tools/views.js';

const tier = z.enum([...GRANT_TIERS, 'approval']);
const params = idParams.extend({ toolId: id });

const seatTool = toolSchema
  .extend({
    server: z.string(),
    assigned: z.boolean(),
    tier,
    outcome: z.enum(GATE_OUTCOMES).describe('What the gate would do with a call that no outside text came before'),
  })
  .meta({ id: 'SeatTool' });

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/tools',
  summary: "The tools of an employee's seat. Those who may configure it also see the tools that it could be given",
  access: 'outputs.view',
  params: idParams,
  over: teamOfEmployee,
  response: z.object({ items: z.array(seatTool) }),
  async handle(request) {
    const standing = await loadStanding(request.scope, request.params.id);
    const chooses = holds(request, 'employee.configure', standing.employee.teamId);
    const tools = await listAssignable(request.scope, standing.employee);
    return {
      items: tools
        .filter(({ isAssigned, gone }) => isAssigned || (chooses && !gone))
        .map((tool) => {
          const type = grantTypeOf(tool.id);
          return {
            ...{ ...toolView(tool), server: tool.server.name, assigned: tool.isAssigned },
            tier: standing.grants.find(({ actionType }) => actionType === type)?.tier ?? ('approval' as const),
            outcome: gate({ type, risk: riskOf(tool), confidence: 1 }, standing).outcome,
          };
        }),
    };
  },
});

const assign = route({
  endpoint: 'PUT /api/v1/employees/{id}/tools/{toolId}',
  summary: "Gives a tool to an employee's seat, or takes it away with its grant and the calls that wait",
  access: 'employee.configure',
  params,
  over: teamOfEmployee,
  body: z.strictObject({ assigned: z.boolean() }),
  async handle({ scope, services, params, body }) {
    await assignTool(scope, params.id, params.toolId, body.assigned);
    await dispatchDue(services, scope);
  },
});

const grant = route({
  endpoint: 'PUT /api/v1/employees/{id}/tools/{toolId}/grant',
  summary: 'Graduates the calls of one tool, or with `approval` takes that back',
  access: 'autonomy.set',
  params,
  over: teamOfEmployee,
  body: z.strictObject({ tier }),
  async handle({ scope, params, body }) {
    const tools = await listAssignable(scope, await getEmployee(scope, params.id));
    const tool = tools.find((each) => each.id === params.toolId);
    if (!tool) throw notFound();
    const given = body.tier === 'approval' ? null : body.tier;
    if (given && (!tool.isAssigned || tool.changed || tool.gone || !['draft', 'publish'].includes(riskOf(tool))))
      throw new Fault('conflict', 'A grant is for a ready tool that the seat has, marked as draft or publish.');
    await setGrant(scope, params.id, grantTypeOf(tool.id), given, titleOf({ ...tool, server: tool.server.name }));
  },
});

export const seatToolRoutes = [list, assign, grant] as const;
