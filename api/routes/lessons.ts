import { namesOf } from '../../store/actions/approvers.js';
import { forgetLesson, listLessons, teamOfLesson } from '../../store/board/lessons.js';
import { teamNamed } from '../board/places.js';
import { lessonSchema } from '../board/schemas.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { unitItself } from '../staff/places.js';

const list = route({
  endpoint: 'GET /api/v1/teams/{id}/lessons',
  summary: "A team's working memory: what people made of its employees' work, the newest first",
  access: 'outputs.view',
  params: idParams,
  over: unitItself,
  query: pageQuery,
  response: pageOf(lessonSchema),
  async handle({ scope, params, query, ...granted }) {
    const teamId = teamNamed(granted, params.id).id;
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listLessons(scope, { teamId, id: { lt: before } }, take),
      (lesson) => lesson.id,
    );
    const person = await namesOf(
      scope,
      items.map(({ action }) => action.decidedById),
    );
    return { items: items.map((lesson) => ({ ...lesson, decidedBy: person(lesson.action.decidedById) })), nextCursor };
  },
});

const forget = route({
  endpoint: 'DELETE /api/v1/lessons/{id}',
  summary: 'Keeps every later run from reading a lesson',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfLesson(reader, params.id),
  handle: ({ scope, params }) => forgetLesson(scope, params.id),
});

export const lessonRoutes = [list, forget] as const;
