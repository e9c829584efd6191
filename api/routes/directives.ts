import { z } from 'zod';
import { can } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import type { Directive } from '../../domain/memory/memory.js';
import { getEmployee, placeOfEmployee } from '../../store/employees.js';
import { addDirective, changeDirective, listDirectives } from '../../store/memory/directives.js';
import { todayOf } from '../../store/memory/people-only.js';
import { standingOn } from '../../store/memory/recall.js';
import type { DirectiveRow } from '../../store/memory/rows.js';
import { teamOfEmployee } from '../analyst/places.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type ById, type Found, type Granted, route } from '../frame/route.js';
import { directiveDraft, directiveSchema, directiveViews } from '../memory/views.js';

const version = z.int32().describe('The one that you saw. If it has changed, the reply is 409');

function teamOfDirective({ reader, params }: ById): Promise<Found> {
  return placeOfEmployee(reader, { directives: { some: { id: params.id } } });
}

/** An override or a target rewrites the scorecard or the rules, which on a managed employee are a platform admin's. */
async function refuseIfManaged(
  { scope, caller, chart }: Granted,
  employeeId: string,
  kinds: Directive['kind'][],
): Promise<void> {
  if (!kinds.some((kind) => kind === 'override' || kind === 'target')) return;
  const { teamId, managed } = await getEmployee(scope, employeeId);
  if (!can(caller.grants, 'employee.configure', { path: chart.get(teamId)?.path ?? [], managed }))
    throw new Fault(
      'forbidden',
      'This employee is managed, so only a platform admin may set its overrides and targets.',
    );
}

async function viewOf({ scope }: Granted, row: DirectiveRow): Promise<z.input<typeof directiveSchema>> {
  return (await directiveViews(scope, [row]))[0] as z.input<typeof directiveSchema>;
}

async function change(
  granted: Granted,
  seen: { id: string; version: number },
  to: Parameters<typeof changeDirective>[2],
): Promise<z.input<typeof directiveSchema>> {
  const { employeeId, kind } = (await listDirectives(granted.scope, { id: seen.id }))[0] as DirectiveRow;
  await refuseIfManaged(granted, employeeId, typeof to === 'string' ? [kind] : [kind, to.kind]);
  return viewOf(granted, await changeDirective(granted.scope, seen, to));
}

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/directives',
  summary: "An employee's directives, the newest first",
  access: 'outputs.view',
  params: idParams,
  query: pageQuery.extend({ state: z.enum(['standing', 'past']).default('standing') }),
  over: teamOfEmployee,
  response: pageOf(directiveSchema),
  async handle({ scope, params, query }) {
    const today = await todayOf(scope);
    const past = { OR: [{ endedAt: { not: null } }, { retiredAt: { not: null } }, { lastDay: { lt: today } }] };
    const where = { employeeId: params.id, ...(query.state === 'past' ? past : standingOn(today)) };
    const page = await paginate(
      query,
      id,
      (before, take) => listDirectives(scope, { ...where, id: { lt: before } }, take),
      (row) => row.id,
    );
    return { ...page, items: await directiveViews(scope, page.items) };
  },
});

const create = route({
  endpoint: 'POST /api/v1/employees/{id}/directives',
  summary: 'Writes a directive, or promotes an insight to one. It applies from the next run',
  access: 'memory.govern',
  params: idParams,
  over: teamOfEmployee,
  body: directiveDraft.extend({ insightId: id.optional().describe('The insight whose place it takes') }),
  response: directiveSchema,
  status: 201,
  async handle(request) {
    const { scope, params, body } = request;
    await refuseIfManaged(request, params.id, [body.kind]);
    return viewOf(request, await addDirective(scope, params.id, body, body.insightId));
  },
});

const edit = route({
  endpoint: 'PUT /api/v1/directives/{id}',
  summary: 'Replaces what a directive says. Past runs keep what they used',
  access: 'memory.govern',
  params: idParams,
  over: teamOfDirective,
  body: directiveDraft.extend({ version }),
  response: directiveSchema,
  handle: (request) => change(request, { ...request.params, version: request.body.version }, request.body),
});

const withdraw = route({
  endpoint: 'PATCH /api/v1/directives/{id}',
  summary: 'Ends a directive that is no longer needed, or retires one that was wrong and marks the runs that used it',
  access: 'memory.govern',
  params: idParams,
  over: teamOfDirective,
  body: z.strictObject({ status: z.enum(['ended', 'retired']), version }),
  response: directiveSchema,
  handle: (request) => change(request, { ...request.params, version: request.body.version }, request.body.status),
});

export const directiveRoutes = [list, create, edit, withdraw] as const;
