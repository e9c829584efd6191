import { z } from 'zod';
import { peopleWho } from '../../store/actions/approvers.js';
import { closeSeat, createSeat, editSeat } from '../../store/chart/seats.js';
import { unitIn } from '../../store/chart/units.js';
import { listTeamDocuments } from '../../store/staff/documents.js';
import { id, idParams, name, named } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { requireAlso, teamOfSeat, unitItself } from '../staff/places.js';

const LISTED_DOCUMENTS = 500;

const userId = id.nullable().describe("Somebody who may work on the team's tasks. Null leaves the seat open");
const seat = z.object({ id, teamId: id, role: z.string(), state: z.enum(['human', 'open', 'ai']), userId });

const choices = route({
  endpoint: 'GET /api/v1/teams/{id}/choices',
  summary: "The people who can take one of a team's seats, and the files that its employees can be given",
  access: 'teams.manage',
  params: idParams,
  over: unitItself,
  response: z.object({ people: z.array(named), documents: z.array(named).describe(`The newest ${LISTED_DOCUMENTS}`) }),
  async handle({ scope, chart, params }) {
    const { id: teamId } = unitIn(chart, 'team', params.id);
    return {
      people: await peopleWho(scope, 'tasks.work', teamId),
      documents: await listTeamDocuments(scope, teamId, LISTED_DOCUMENTS),
    };
  },
});

const create = route({
  endpoint: 'POST /api/v1/teams/{id}/seats',
  summary: 'Add a seat, open or for a person',
  access: 'teams.manage',
  params: idParams,
  over: unitItself,
  body: z.strictObject({ role: name, userId: userId.optional() }),
  status: 201,
  response: seat,
  handle: ({ scope, params, body }) => createSeat(scope, { ...body, teamId: params.id }),
});

const edit = route({
  endpoint: 'PATCH /api/v1/seats/{id}',
  summary: 'Rename a seat that has no employee, give it to a person or open it, or move it to another team',
  access: 'teams.manage',
  params: idParams,
  over: teamOfSeat,
  body: z.strictObject({ role: name, userId, teamId: id }).partial(),
  response: seat,
  handle({ params, body, ...granted }) {
    if (body.teamId) requireAlso(granted, 'teams.manage', body.teamId, 'To move a seat, you must manage both teams.');
    return editSeat(granted.scope, params.id, body);
  },
});

const close = route({
  endpoint: 'DELETE /api/v1/seats/{id}',
  summary: 'Close a seat that has no employee. Its unfinished tasks are left with no assignee',
  access: 'teams.manage',
  params: idParams,
  over: teamOfSeat,
  handle: ({ scope, params }) => closeSeat(scope, params.id),
});

export const seatRoutes = [choices, create, edit, close] as const;
