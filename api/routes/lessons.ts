import { z } from 'zod';
import { MOST_BODY_CHARACTERS } from '../../domain/board/tasks.js';
import { MOST_NOTE_CHARACTERS } from '../../domain/teamwork/lesson.js';
import { namesOf } from '../../store/actions/approvers.js';
import {
  correctLesson,
  forgetLesson,
  listLessons,
  type StoredLesson,
  teamOfLesson,
} from '../../store/board/lessons.js';
import { matching } from '../../store/memory/search.js';
import type { Reader } from '../../store/scope.js';
import { teamNamed } from '../board/places.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { lessonSchema, searchQuery, version } from '../memory/team-schemas.js';
import { unitItself } from '../staff/places.js';

type Described = z.input<typeof lessonSchema>;

async function describe(reader: Reader, lessons: StoredLesson[]): Promise<Described[]> {
  const person = await namesOf(
    reader,
    lessons.flatMap(({ action, correctedById }) => [action.decidedById, correctedById]),
  );
  return lessons.map((lesson) => ({
    ...lesson,
    decidedBy: person(lesson.action.decidedById),
    correctedBy: person(lesson.correctedById),
  }));
}

const list = route({
  endpoint: 'GET /api/v1/teams/{id}/lessons',
  summary: "A team's working and episodic memory: what people made of its employees' work, the newest first",
  access: 'outputs.view',
  params: idParams,
  over: unitItself,
  query: searchQuery.extend({ only: z.literal('examples').optional().describe('Those that keep the work itself') }),
  response: pageOf(lessonSchema),
  async handle({ scope, params, query, ...granted }) {
    const teamId = teamNamed(granted, params.id).id;
    const where = { teamId, ...(query.q && matching(query.q)), ...(query.only && { output: { not: '' } }) };
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listLessons(scope, { ...where, id: { lt: before } }, take),
      (lesson) => lesson.id,
    );
    return { items: await describe(scope, items), nextCursor };
  },
});

const correct = route({
  endpoint: 'PATCH /api/v1/lessons/{id}',
  summary: 'Corrects the note or the example that later runs are given',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfLesson(reader, params.id),
  body: z.strictObject({
    version,
    note: z.string().trim().max(MOST_NOTE_CHARACTERS).optional(),
    output: z.string().max(MOST_BODY_CHARACTERS).optional().describe('Empty keeps the lesson, and no example'),
  }),
  response: lessonSchema,
  handle: async ({ scope, params, body }) =>
    (await describe(scope, [await correctLesson(scope, params.id, body)]))[0] as Described,
});

const forget = route({
  endpoint: 'DELETE /api/v1/lessons/{id}',
  summary: 'Keeps every later run from reading a lesson, or its example',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfLesson(reader, params.id),
  handle: ({ scope, params }) => forgetLesson(scope, params.id),
});

export const lessonRoutes = [list, correct, forget] as const;
