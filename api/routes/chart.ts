import { z } from 'zod';
import { editUnit, type UnitEdit } from '../../store/chart/edit-unit.js';
import { removeUnit } from '../../store/chart/remove-unit.js';
import { createDivision, createOffering, parentIdOf, type UnitType, unitIn } from '../../store/chart/units.js';
import { id, idParams, name, named } from '../frame/fields.js';
import { type Granted, route } from '../frame/route.js';
import { chartSchema, chartView } from '../staff/chart-view.js';
import { requireAlso, unitItself } from '../staff/places.js';

const kind = z.enum(['product', 'service']);
const managed = { access: 'teams.manage', params: idParams, over: unitItself } as const;

/** A move changes whose roles reach the unit, so it is for whoever manages both ends. */
function edit(granted: Granted, type: UnitType, unitId: string, changes: UnitEdit): Promise<void> {
  const from = parentIdOf(unitIn(granted.chart, type, unitId));
  const moves = changes.parentId !== undefined && changes.parentId !== from;
  for (const end of moves ? [from, changes.parentId as string] : [])
    requireAlso(granted, 'teams.manage', end, 'To move it, you must manage both where it is and where it goes.');
  return editUnit(granted.scope, type, unitId, { ...changes, parentId: moves ? changes.parentId : undefined });
}

function remove(granted: Granted, type: UnitType, unitId: string): Promise<void> {
  const parentId = parentIdOf(unitIn(granted.chart, type, unitId));
  requireAlso(granted, 'teams.manage', parentId, 'To remove it, you must manage what holds it.');
  return removeUnit(granted.scope, type, unitId);
}

const get = route({
  endpoint: 'GET /api/v1/chart',
  summary: 'The divisions, offerings, teams and seats that you may see',
  access: 'outputs.view',
  over: 'any-team',
  response: chartSchema,
  handle: chartView,
});

const addDivision = route({
  endpoint: 'POST /api/v1/divisions',
  summary: 'Create a division',
  access: 'teams.manage',
  over: 'organization',
  body: z.object({ name }),
  status: 201,
  response: named,
  handle: ({ scope, body }) => createDivision(scope, body.name),
});

const editDivision = route({
  ...managed,
  endpoint: 'PATCH /api/v1/divisions/{id}',
  summary: 'Rename a division',
  body: z.strictObject({ name }),
  handle: ({ params, body, ...granted }) => edit(granted, 'division', params.id, body),
});

const removeDivision = route({
  ...managed,
  endpoint: 'DELETE /api/v1/divisions/{id}',
  summary: 'Remove an empty division',
  handle: ({ params, ...granted }) => remove(granted, 'division', params.id),
});

const addOffering = route({
  endpoint: 'POST /api/v1/offerings',
  summary: 'Create a product or a service',
  access: 'teams.manage',
  over: async ({ peek }) => ({ scopeId: (await peek(z.object({ divisionId: id }))).divisionId }),
  body: z.object({ divisionId: id, kind, name }),
  status: 201,
  response: named.extend({ divisionId: id, kind }),
  handle: ({ scope, body }) => createOffering(scope, body),
});

const editOffering = route({
  ...managed,
  endpoint: 'PATCH /api/v1/offerings/{id}',
  summary: 'Rename a product or service, change its kind, or move it to another division',
  body: z.strictObject({ name, kind, divisionId: id }).partial(),
  handle: ({ params, body, ...granted }) =>
    edit(granted, 'offering', params.id, { ...body, parentId: body.divisionId }),
});

const removeOffering = route({
  ...managed,
  endpoint: 'DELETE /api/v1/offerings/{id}',
  summary: 'Remove a product or service that has no teams',
  handle: ({ params, ...granted }) => remove(granted, 'offering', params.id),
});

const editTeam = route({
  ...managed,
  endpoint: 'PATCH /api/v1/teams/{id}',
  summary: 'Rename a team, or move it to another product or service',
  body: z.strictObject({ name, offeringId: id }).partial(),
  handle: ({ params, body, ...granted }) => edit(granted, 'team', params.id, { ...body, parentId: body.offeringId }),
});

const removeTeam = route({
  ...managed,
  endpoint: 'DELETE /api/v1/teams/{id}',
  summary: 'Remove a team that has never had a task, a file or an employee',
  handle: ({ params, ...granted }) => remove(granted, 'team', params.id),
});

export const chartRoutes = [
  get,
  addDivision,
  editDivision,
  removeDivision,
  addOffering,
  editOffering,
  removeOffering,
  editTeam,
  removeTeam,
] as const;
