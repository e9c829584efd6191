import { z } from 'zod';
import { peopleWho } from '../../store/actions/approvers.js';
import { editBreach, listBreaches, teamOfBreach } from '../../store/actions/breaches.js';
import { getEmployee } from '../../store/employees.js';
import { flagSchema, flagViews } from '../actions/views.js';
import { teamOfEmployee } from '../analyst/places.js';
import { runDate } from '../analyst/schemas.js';
import { id, idParams, named } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/flags',
  summary: "An employee's standing flags, and the people that they can be assigned to",
  access: 'outputs.view',
  params: idParams,
  query: pageQuery,
  over: teamOfEmployee,
  response: pageOf(flagSchema).extend({ assignees: z.array(named) }),
  async handle({ scope, params, query }) {
    const page = await paginate(
      query,
      id,
      (after) => listBreaches(scope, { employeeId: params.id, id: { gt: after } }),
      (row) => row.id,
    );
    const assignees = await peopleWho(scope, 'outputs.view', (await getEmployee(scope, params.id)).teamId);
    return { ...page, items: await flagViews(scope, page.items), assignees };
  },
});

const update = route({
  endpoint: 'PATCH /api/v1/flags/{id}',
  summary: 'Assigns a flag, or snoozes it',
  access: 'actions.approve',
  params: idParams,
  over: ({ reader, params }) => teamOfBreach(reader, params.id),
  body: z.strictObject({
    assigneeId: id.nullable().optional(),
    snooze: z
      .union([runDate, z.literal('worse')])
      .nullable()
      .optional()
      .describe('The date on which it wakes, or `worse` for until it worsens. Null wakes it'),
  }),
  response: flagSchema,
  async handle({ services, scope, params, body }) {
    const edited = await editBreach(scope, params.id, body);
    if (body.snooze !== undefined) await dispatchDue(services, scope);
    return (await flagViews(scope, [edited]))[0] as z.input<typeof flagSchema>;
  },
});

export const flagRoutes = [list, update] as const;
