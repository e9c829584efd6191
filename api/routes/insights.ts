import { z } from 'zod';
import { OPERATIONS, REMEMBERED, STRUCK } from '../../domain/memory/memory.js';
import { placeOfEmployee } from '../../store/employees.js';
import { listDirectives } from '../../store/memory/directives.js';
import { listEntries } from '../../store/memory/entries.js';
import { listInsights, reviewInsight } from '../../store/memory/insights.js';
import { clearMarks, listMarks } from '../../store/memory/marks.js';
import { todayOf } from '../../store/memory/people-only.js';
import { entriesOn } from '../../store/memory/recall.js';
import { findRevision } from '../../store/runs/revisions.js';
import { teamOfEmployee, teamOfRun } from '../analyst/places.js';
import { revisionQuery } from '../analyst/schemas.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { directiveSchema, directiveViews, insightSchema, insightViews } from '../memory/views.js';

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/insights',
  summary: 'What an employee remembers today, on one page; or what people have taken out of its memory',
  access: 'outputs.view',
  params: idParams,
  query: pageQuery.extend({ state: z.enum(['standing', 'past']).default('standing') }),
  over: teamOfEmployee,
  response: pageOf(insightSchema),
  async handle({ scope, params: { id: employeeId }, query }) {
    const page =
      query.state === 'past'
        ? await paginate(
            query,
            id,
            (before, take) => listInsights(scope, { employeeId, status: { in: STRUCK }, id: { lt: before } }, take),
            ({ insightId }) => insightId,
          )
        : { items: await entriesOn(scope, employeeId, await todayOf(scope), REMEMBERED), nextCursor: null };
    return { ...page, items: await insightViews(scope, page.items) };
  },
});

const decide = route({
  endpoint: 'PATCH /api/v1/insights/{id}',
  summary: 'Accepts or dismisses an insight that waits for review, or retires one and marks the runs that used it',
  access: 'memory.govern',
  params: idParams,
  over: ({ reader, params }) => placeOfEmployee(reader, { insights: { some: { id: params.id } } }),
  body: z.strictObject({ status: z.enum(['accepted', 'dismissed', 'retired']) }),
  handle: ({ scope, params, body }) => reviewInsight(scope, params.id, body.status),
});

const ofRun = route({
  endpoint: 'GET /api/v1/runs/{id}/memory',
  summary: 'What a run did to memory, and what it used that has been retired since',
  access: 'outputs.view',
  params: idParams,
  query: revisionQuery,
  over: teamOfRun,
  response: z.object({
    operations: z.array(
      z.object({ operation: z.enum(OPERATIONS), reason: z.string().nullable(), insight: insightSchema }),
    ),
    retired: z
      .object({ directives: z.array(directiveSchema), insights: z.array(insightSchema) })
      .describe('Used by any of its revisions. Empty once the run has been reviewed'),
  }),
  async handle({ scope, params, query }) {
    const revision = await findRevision(scope, params.id, query.revision);
    const [entries, marks] = await Promise.all([listEntries(scope, revision.id), listMarks(scope, { id: params.id })]);
    const marked = { id: { in: marks.map((mark) => mark.id) } };
    const [written, directives, insights] = await Promise.all([
      insightViews(scope, entries),
      listDirectives(scope, marked).then((rows) => directiveViews(scope, rows)),
      listInsights(scope, marked).then((rows) => insightViews(scope, rows)),
    ]);
    const operations = entries.map(({ operation, reason }, index) => ({
      operation,
      reason,
      insight: written[index] as z.input<typeof insightSchema>,
    }));
    return { operations, retired: { directives, insights } };
  },
});

const review = route({
  endpoint: 'POST /api/v1/employees/{id}/run-reviews',
  summary: 'Says that runs which used something retired have been reviewed',
  access: 'memory.govern',
  params: idParams,
  over: teamOfEmployee,
  body: z.union([
    z.strictObject({ runId: id }),
    z.strictObject({ retiredId: id.describe('A directive or an insight: every run that used it') }),
  ]),
  handle: ({ scope, params, body }) => clearMarks(scope, params.id, body),
});

export const insightRoutes = [list, decide, ofRun, review] as const;
