import { z } from 'zod';
import { MOST_BODY_CHARACTERS, MOST_TITLE_CHARACTERS } from '../../domain/board/tasks.js';
import { Fault } from '../../domain/errors.js';
import { readAtOnce } from '../../store/at-once.js';
import { listCards } from '../../store/board/cards.js';
import { changeBoard } from '../../store/board/lock.js';
import { tryAgain } from '../../store/board/task-runs.js';
import { createTask, deleteTask, updateTask } from '../../store/board/tasks.js';
import { filterOf, filterQuery } from '../board/filters.js';
import { overTask, teamNamed } from '../board/places.js';
import { cardSchema, taskSchema, taskStatus, taskType } from '../board/schemas.js';
import { assigneesOf, cardViews, taskView } from '../board/views.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type Exchange, type Granted, route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';

const version = z.int32().describe('Of the task as you saw it. A stale one gets 409');

const fields = z.object({
  title: z
    .string()
    .trim()
    .min(1, 'Give a title')
    .max(MOST_TITLE_CHARACTERS)
    .regex(/^[^\r\n]*$/, 'Keep it to one line'),
  type: taskType,
  body: z.string().max(MOST_BODY_CHARACTERS).describe('Markdown').optional(),
  status: taskStatus.optional().describe('Without it, a task that is given to somebody becomes `assigned`'),
  assigneeSeatId: id.nullable().optional().describe('Giving it to an AI seat starts a run'),
  parentId: id.nullable().optional(),
});

/** Starts whatever a change to a task has made due. */
async function afterChange(
  { services, scope }: Exchange & Granted,
  taskId: string,
): Promise<z.input<typeof taskSchema>> {
  const task = await readAtOnce(scope, (reader) => taskView(reader, services.settings, taskId));
  await dispatchDue(services, scope);
  return task;
}

const list = route({
  endpoint: 'GET /api/v1/tasks',
  summary:
    "The tasks of one team, or of all that you may see: the newest first, or with `status` in their column's order",
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery.extend({ ...filterQuery.shape, teamId: id.optional(), status: taskStatus.optional() }),
  response: pageOf(cardSchema),
  handle: ({ scope, services, caller, query, ...granted }) =>
    readAtOnce(scope, async (reader) => {
      const teamIds = query.teamId ? [teamNamed(granted, query.teamId).id] : granted.teamIds;
      const seats = await assigneesOf(reader, teamIds);
      const filter = { ...filterOf(query, teamIds, seats, caller.user.id), status: query.status };
      const { items, nextCursor } = await paginate(
        query,
        z.tuple([z.number(), id]),
        (after, take) => listCards(reader, filter, after, take),
        (card): [number, string] => [card.position, card.id],
      );
      return { items: await cardViews(reader, services.settings, items, seats), nextCursor };
    }),
});

const placement = z.object({ teamId: id });

const create = route({
  endpoint: 'POST /api/v1/tasks',
  summary: "Puts a task on a team's board",
  access: 'tasks.work',
  over: ({ peek }) => peek(placement),
  body: fields.extend({
    ...placement.shape,
    requestKey: z
      .string()
      .min(1)
      .max(200)
      .optional()
      .describe('The same request with the same key gives the first task'),
  }),
  response: taskSchema,
  status: 201,
  async handle(request) {
    teamNamed(request, request.body.teamId);
    return afterChange(request, (await createTask(request.scope, request.body)).id);
  },
});

const get = route({
  endpoint: 'GET /api/v1/tasks/{id}',
  summary: "A task, with its family, its provenance and where its employee's work stands",
  access: 'outputs.view',
  params: idParams,
  over: overTask,
  response: taskSchema,
  handle: ({ scope, services, params }) =>
    readAtOnce(scope, (reader) => taskView(reader, services.settings, params.id)),
});

const update = route({
  endpoint: 'PATCH /api/v1/tasks/{id}',
  summary: 'Edits, assigns or moves a task. `done` hands it off along the links of its team',
  access: 'tasks.work',
  params: idParams,
  over: overTask,
  body: fields.partial().extend({
    version: version.optional(),
    teamId: id.optional().describe('It cannot be changed'),
    afterId: id.nullable().optional().describe('The card that it goes under. Null is the top of its column'),
  }),
  response: taskSchema,
  async handle(request) {
    const {
      scope,
      params,
      body: { teamId, ...change },
    } = request;
    if (teamId && teamId !== (await overTask({ reader: scope, params }))?.teamId)
      throw new Fault('invalid', 'A task stays on its own board. A link between teams hands finished work on.');
    return afterChange(request, (await updateTask(scope, params.id, change)).id);
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/tasks/{id}',
  summary: "Deletes a task, with any run or held action on it. Its children stay, and so do its runs' records",
  access: 'tasks.work',
  params: idParams,
  over: overTask,
  query: z.object({ version: z.coerce.number<number>().pipe(version).optional() }),
  async handle({ scope, services, params, query }) {
    await deleteTask(scope, params.id, query.version);
    await dispatchDue(services, scope);
  },
});

const again = route({
  endpoint: 'POST /api/v1/tasks/{id}/runs',
  summary:
    'Has an employee try again, after a run that failed, that waits out an outage, or whose work was only recorded',
  access: 'tasks.work',
  params: idParams,
  over: overTask,
  response: taskSchema,
  status: 202,
  async handle(request) {
    const { scope, params, caller } = request;
    await changeBoard(scope, (change) => tryAgain(change, params.id, caller.user.id));
    return afterChange(request, params.id);
  },
});

export const taskRoutes = [list, create, get, update, remove, again] as const;
