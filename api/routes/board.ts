import { z } from 'zod';
import { can } from '../../domain/access.js';
import { TASK_STATUSES } from '../../domain/board/tasks.js';
import { peopleAt } from '../../store/actions/approvers.js';
import { readAtOnce } from '../../store/at-once.js';
import { listColumns } from '../../store/board/cards.js';
import { countIntake } from '../../store/board/details.js';
import { filterOf, filterQuery } from '../board/filters.js';
import { teamNamed } from '../board/places.js';
import { boardSchema } from '../board/schemas.js';
import { assigneesOf, cardViews } from '../board/views.js';
import { idParams } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { unitItself } from '../staff/places.js';

const board = route({
  endpoint: 'GET /api/v1/teams/{id}/board',
  summary: "The top of each of a team's columns, with its seats and how much waits in its intake",
  access: 'outputs.view',
  params: idParams,
  over: unitItself,
  query: filterQuery.extend({ limit: z.coerce.number<number>().int().min(1).max(200).default(30) }),
  response: boardSchema,
  handle: ({ scope, services, caller, params, query, ...granted }) =>
    readAtOnce(scope, async (reader) => {
      const team = teamNamed(granted, params.id);
      const seats = await assigneesOf(reader, [team.id]);
      const filter = filterOf(query, [team.id], seats, caller.user.id);
      const [rows, viewers, intake] = await Promise.all([
        listColumns(reader, filter, query.limit),
        peopleAt(reader, 'outputs.view', team),
        countIntake(reader, team.id),
      ]);
      const cards = await cardViews(reader, services.settings, rows, seats);
      const columns = TASK_STATUSES.map((status) => ({
        status,
        count: rows.find((row) => row.status === status)?.count ?? 0,
        items: cards.filter((card) => card.status === status),
      }));
      const people = viewers.map((person) => ({ ...person, works: can(person.roles, 'tasks.work', team) }));
      return { team, columns, assignees: seats.filter(({ closed }) => !closed), people, intake };
    }),
});

export const boardRoutes = [board] as const;
