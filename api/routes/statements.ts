import { z } from 'zod';
import { MOST_STATEMENT_CHARACTERS, RELATION_NAMES } from '../../domain/memory/knowledge.js';
import { namesOf } from '../../store/actions/approvers.js';
import { teamOfEntity } from '../../store/memory/entities.js';
import { listStatements, type StoredStatement, teamOfStatement } from '../../store/memory/knowledge.js';
import { addStatement, correctStatement, forgetStatement, getStatement } from '../../store/memory/statement-changes.js';
import type { Reader } from '../../store/scope.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { statementSchema, version } from '../memory/team-schemas.js';

type Described = z.input<typeof statementSchema>;

const wording = z.strictObject({
  relation: z.enum(RELATION_NAMES),
  objectId: id.nullish().describe('The second thing, for a relation that leads to one'),
  text: z.string().trim().min(1, 'Say what the team knows').max(MOST_STATEMENT_CHARACTERS),
});

async function describe(reader: Reader, statements: StoredStatement[]): Promise<Described[]> {
  const person = await namesOf(
    reader,
    statements.flatMap(({ authorId, correctedById }) => [authorId, correctedById]),
  );
  return statements.map(({ origin, task, actionId, authorId, correctedById, ...statement }) => ({
    ...statement,
    source: { origin, task: task?.deletedAt ? null : task, actionId, by: person(authorId) },
    correctedBy: person(correctedById),
  }));
}

async function describeOne(reader: Reader, statement: { id: string }): Promise<Described> {
  return (await describe(reader, [await getStatement(reader, statement.id)]))[0] as Described;
}

const list = route({
  endpoint: 'GET /api/v1/entities/{id}/statements',
  summary: 'What a team knows of a thing, each with its source, the newest first',
  access: 'outputs.view',
  params: idParams,
  over: ({ reader, params }) => teamOfEntity(reader, params.id),
  query: pageQuery,
  response: pageOf(statementSchema),
  async handle({ scope, params, query }) {
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listStatements(scope, { entityIds: { has: params.id }, id: { lt: before } }, take),
      (statement) => statement.id,
    );
    return { items: await describe(scope, items), nextCursor };
  },
});

const add = route({
  endpoint: 'POST /api/v1/entities/{id}/statements',
  summary: 'Puts something on record about a thing. Its source is the caller',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfEntity(reader, params.id),
  body: wording.extend({ replacesId: id.optional().describe('A statement that it supersedes') }),
  status: 201,
  response: statementSchema,
  handle: async ({ scope, params, body }) =>
    describeOne(scope, await addStatement(scope, params.id, body, body.replacesId)),
});

const correct = route({
  endpoint: 'PATCH /api/v1/statements/{id}',
  summary: 'Corrects or confirms a statement. One that was superseded holds again',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfStatement(reader, params.id),
  body: wording.partial().extend({ version }),
  response: statementSchema,
  handle: async ({ scope, params, body }) => describeOne(scope, await correctStatement(scope, params.id, body)),
});

const forget = route({
  endpoint: 'DELETE /api/v1/statements/{id}',
  summary: 'Forgets a statement. Its source does not bring it back',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => teamOfStatement(reader, params.id),
  handle: ({ scope, params }) => forgetStatement(scope, params.id),
});

export const statementRoutes = [list, add, correct, forget] as const;
