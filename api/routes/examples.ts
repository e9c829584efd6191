import { z } from 'zod';
import { phrase } from '../../domain/evals/case.js';
import { LABELS } from '../../domain/evals/examples.js';
import { placeOfEmployee } from '../../store/employees.js';
import { listExamples } from '../../store/evals/examples.js';
import { setExample } from '../../store/evals/pack-examples.js';
import { teamOfEmployee } from '../analyst/places.js';
import { exportReviews } from '../evals/review-record.js';
import { day, id, idParams, instant } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type ById, type Found, route } from '../frame/route.js';

/** The reply is put together before any of it is sent, so that a failure leaves no half of a file. */
const MOST_EXPORTED = 2000;

const phrases = z
  .array(phrase.regex(/^[^\0\p{Cs}]*$/u, 'Use plain text'))
  .max(20)
  .default([]);

async function teamOfExample({ reader, params }: ById): Promise<Found> {
  const where = { id: params.id, organizationId: reader.organizationId, type: { not: 'reply' } };
  const action = await reader.db.action.findFirst({ where, select: { employeeId: true } });
  return action && placeOfEmployee(reader, { id: action.employeeId });
}

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/examples',
  summary: "Each approval, edit and rejection of an employee's work, and its drafts in shadow, the newest first",
  access: 'outputs.view',
  params: idParams,
  query: pageQuery,
  over: teamOfEmployee,
  response: pageOf(
    z.object({
      id: id.describe("The action's"),
      type: z.string(),
      subject: z.string(),
      label: z.enum(LABELS),
      editDistance: z.int().nullable(),
      note: z.string().nullable(),
      decidedAt: instant.nullable(),
      inPack: z.boolean(),
    }),
  ),
  async handle({ scope, params, query }) {
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listExamples(scope, { employeeId: params.id, id: { lt: before } }, take),
      (example) => example.id,
    );
    return {
      items: items.map((each) => ({ ...each, subject: each.draft.subject, inPack: each.example !== null })),
      nextCursor,
    };
  },
});

const add = route({
  endpoint: 'PUT /api/v1/examples/{id}',
  summary: "Adds an example to its employee's eval pack, with any phrases that a draft must have or lack",
  access: 'employee.configure',
  params: idParams,
  over: teamOfExample,
  body: z.strictObject({ has: phrases, lacks: phrases }),
  handle: ({ scope, params, body }) => setExample(scope, params.id, body),
});

const remove = route({
  endpoint: 'DELETE /api/v1/examples/{id}',
  summary: 'Takes it out of the pack. The decision stays',
  access: 'employee.configure',
  params: idParams,
  over: teamOfExample,
  handle: ({ scope, params }) => setExample(scope, params.id, null),
});

const download = route({
  endpoint: 'GET /api/v1/reviews/export',
  summary: "The review record of the caller's teams as JSON Lines, masked as it would be for a model",
  access: 'actions.approve',
  over: 'any-team',
  query: z.object({
    employeeId: id.optional(),
    from: day.describe("The first day of deciding, in the organization's time zone"),
    to: day.describe('The last day'),
  }),
  response: 'application/x-ndjson',
  handle: async ({ scope, query, teamIds }) =>
    new Response((await exportReviews(scope, { ...query, teamIds }, MOST_EXPORTED)).join(''), {
      headers: {
        'Content-Type': 'application/x-ndjson; charset=utf-8',
        'Content-Disposition': 'attachment; filename="reviews.jsonl"',
      },
    }),
});

export const exampleRoutes = [list, add, remove, download] as const;
