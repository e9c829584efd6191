import { z } from 'zod';
import { ENTITY_KINDS, MOST_ALIASES, MOST_NAME_CHARACTERS } from '../../domain/memory/knowledge.js';
import { foldName } from '../../domain/memory/names.js';
import { namesOf } from '../../store/actions/approvers.js';
import {
  countStatements,
  getEntity,
  listEntities,
  type StoredEntity,
  teamOfEntity,
} from '../../store/memory/entities.js';
import { addEntity, correctEntity, forgetEntity, mergeEntity } from '../../store/memory/entity-changes.js';
import { matching } from '../../store/memory/search.js';
import type { Reader } from '../../store/scope.js';
import { teamNamed } from '../board/places.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { entitySchema, searchQuery, version } from '../memory/team-schemas.js';
import { unitItself } from '../staff/places.js';

type Described = z.input<typeof entitySchema>;

const kind = z.enum(ENTITY_KINDS);
const name = z
  .string()
  .overwrite((text) => text.replace(/\s+/g, ' ').trim())
  .max(MOST_NAME_CHARACTERS)
  .refine((text) => foldName(text) !== '', 'Give a name with a letter or a digit in it');
const aliases = z.array(name).max(MOST_ALIASES).optional().describe('Its other names');

async function describe(reader: Reader, entities: StoredEntity[]): Promise<Described[]> {
  const [ids, authorIds] = [entities.map((each) => each.id), entities.map((each) => each.authorId)];
  const [counts, person] = await Promise.all([countStatements(reader, ids), namesOf(reader, authorIds)]);
  return entities.map((each) => ({ ...each, author: person(each.authorId), statements: counts.get(each.id) ?? 0 }));
}

async function describeOne(reader: Reader, entity: { id: string }): Promise<Described> {
  return (await describe(reader, [await getEntity(reader, entity.id)]))[0] as Described;
}

const list = route({
  endpoint: 'GET /api/v1/teams/{id}/entities',
  summary: 'The things that a team knows of, the newest first. A search reads their names and what is said of them',
  access: 'outputs.view',
  params: idParams,
  over: unitItself,
  query: searchQuery.extend({ kind: kind.optional() }),
  response: pageOf(entitySchema),
  async handle({ scope, params, query, ...granted }) {
    const said = query.q && matching(query.q);
    const found = said && { OR: [said, { asSubject: { some: said } }, { asObject: { some: said } }] };
    const where = { teamId: teamNamed(granted, params.id).id, kind: query.kind, ...found };
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listEntities(scope, { ...where, id: { lt: before } }, take),
      (entity) => entity.id,
    );
    return { items: await describe(scope, items), nextCursor };
  },
});

const add = route({
  endpoint: 'POST /api/v1/teams/{id}/entities',
  summary: "Adds a thing to a team's knowledge",
  access: 'memory.govern',
  params: idParams,
  over: unitItself,
  body: z.strictObject({ kind, name, aliases }),
  status: 201,
  response: entitySchema,
  handle: async ({ scope, params, body, ...granted }) =>
    describeOne(scope, await addEntity(scope, teamNamed(granted, params.id).id, body)),
});

const get = route({
  endpoint: 'GET /api/v1/entities/{id}',
  summary: 'A thing that a team knows of',
  access: 'outputs.view',
  params: idParams,
  over: ({ reader, params }) => teamOfEntity(reader, params.id),
  response: entitySchema,
  handle: ({ scope, params }) => describeOne(scope, params),
});

const correct = route({
  endpoint: 'PATCH /api/v1/entities/{id}',
  summary: "Corrects a thing's kind or names. A former name stays among its other names",
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfEntity(reader, params.id),
  body: z.strictObject({ version, kind: kind.optional(), name: name.optional(), aliases }),
  response: entitySchema,
  handle: async ({ scope, params, body }) => describeOne(scope, await correctEntity(scope, params.id, body)),
});

const merge = route({
  endpoint: 'POST /api/v1/entities/{id}/merge',
  summary: 'Merges a duplicate into another thing, which takes its names and its statements',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfEntity(reader, params.id),
  body: z.strictObject({ intoId: id }),
  response: entitySchema,
  handle: async ({ scope, params, body }) => describeOne(scope, await mergeEntity(scope, params.id, body.intoId)),
});

const forget = route({
  endpoint: 'DELETE /api/v1/entities/{id}',
  summary: 'Forgets a thing and every statement that names it. No source brings it back',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfEntity(reader, params.id),
  handle: ({ scope, params }) => forgetEntity(scope, params.id),
});

export const entityRoutes = [list, add, get, correct, merge, forget] as const;
