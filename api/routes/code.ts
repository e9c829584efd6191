import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { MOST_REPOSITORIES } from '../../domain/repositories/repository.js';
import { getEmployee } from '../../store/employees.js';
import { findTeamRepository, getTeamRepository } from '../../store/repositories/repositories.js';
import { readCode, searchCode } from '../../store/search/code.js';
import type { Understand } from '../../store/search/meaning.js';
import { listReadable, setReadable } from '../../store/search/readers.js';
import { describeIndex } from '../../store/search/standing.js';
import { teamOfEmployee } from '../analyst/places.js';
import { id, idParams, named } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type ById, type Found, route } from '../frame/route.js';
import { startIndexing, understandingFor } from '../orchestration/search.js';
import { codeHitSchema, indexSchema } from '../repositories/search-schemas.js';
import { unitItself } from '../staff/places.js';

const ofEmployee = { params: idParams, over: teamOfEmployee } as const;
const ofRepository = {
  params: idParams,
  over: ({ reader, params }: ById): Promise<Found> => findTeamRepository(reader, params.id),
} as const;
const line = z.coerce.number<number>().int().min(1).max(1_000_000);

const search = route({
  endpoint: 'GET /api/v1/teams/{id}/code',
  summary: "Searches a team's repositories, and gives the best lines of each of the best files",
  access: 'outputs.view',
  params: idParams,
  over: unitItself,
  query: z.object({
    q: z.string().max(500),
    repositoryId: id.optional(),
    limit: z.coerce.number<number>().int().min(1).max(50).default(20),
  }),
  response: pageOf(codeHitSchema).extend({ byMeaning: z.boolean().describe('An embedding model took part') }),
  async handle({ scope, services, params, query: { q, repositoryId, limit } }) {
    let byMeaning = false;
    const understand: Understand = async (text) => {
      const meaning = await understandingFor(services, scope)(text);
      byMeaning = meaning !== undefined;
      return meaning;
    };
    const items = await searchCode(scope, { teamId: params.id, repositoryId, text: q, take: limit }, understand);
    return { items, byMeaning, nextCursor: null };
  },
});

const read = route({
  ...ofRepository,
  endpoint: 'GET /api/v1/repositories/{id}/file',
  summary: "A file's text as it is indexed, in order",
  access: 'outputs.view',
  query: pageQuery.extend({ path: z.string().max(1000), from: line.default(1) }),
  response: pageOf(codeHitSchema),
  async handle({ scope, params, query }) {
    const file = { repositoryId: params.id, path: query.path };
    if ((await readCode(scope, file, 1, 1)).length === 0)
      throw new Fault('not_found', 'The index has no text of that file. It may have been moved, deleted or left out.');
    const load = (next = query.from, take: number) => readCode(scope, file, next, take);
    return paginate(query, line, load, ({ lastLine }) => lastLine + 1);
  },
});

const standing = route({
  ...ofRepository,
  endpoint: 'GET /api/v1/repositories/{id}/index',
  summary: 'How far a repository is indexed, what was left out, and who may read it',
  access: 'outputs.view',
  response: indexSchema,
  handle: async ({ scope, services, params }) =>
    describeIndex(scope, services.settings, await getTeamRepository(scope, params.id)),
});

const refresh = route({
  ...ofRepository,
  endpoint: 'POST /api/v1/repositories/{id}/index',
  summary: 'Looks for a new commit now, instead of at the next poll',
  access: 'employee.run',
  handle: ({ scope, services, params }) => startIndexing(services, scope.organizationId, params.id),
});

const readable = route({
  ...ofEmployee,
  endpoint: 'GET /api/v1/employees/{id}/repositories',
  summary: 'The repositories that an employee may search and read',
  access: 'outputs.view',
  response: pageOf(named),
  handle: async ({ scope, params }) => ({
    items: await listReadable(scope, await getEmployee(scope, params.id)),
    nextCursor: null,
  }),
});

const permit = route({
  ...ofEmployee,
  endpoint: 'PUT /api/v1/employees/{id}/repositories',
  summary: 'Replaces the repositories that an employee may search and read',
  access: 'employee.configure',
  body: z.strictObject({ repositoryIds: z.array(id).max(MOST_REPOSITORIES) }),
  handle: ({ scope, params, body }) => setReadable(scope, params.id, body.repositoryIds),
});

export const codeRoutes = [search, read, standing, refresh, readable, permit] as const;
