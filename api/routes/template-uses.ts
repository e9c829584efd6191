import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { EFFECTS } from '../../domain/templates/roster.js';
import { templateId } from '../../domain/templates/template.js';
import { adopt, previewAdoption } from '../../store/templates/adopt.js';
import { scaffold } from '../../store/templates/scaffold.js';
import { listTemplates } from '../../store/templates/shelf.js';
import { listUses, type Unit } from '../../store/templates/uses.js';
import { id, idParams, name, named } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { type Granted, route } from '../frame/route.js';
import { unitItself } from '../staff/places.js';

const unit = named.extend({ type: z.enum(['team', 'division']) });
const placement = z.object({ offeringId: id.optional().describe("For a team. Default: the organization's first") });
const managed = { access: 'teams.manage', params: idParams, over: unitItself } as const;

function unitOf({ chart }: Granted, unitId: string): Unit {
  const node = chart.get(unitId);
  if (node?.type !== 'team' && node?.type !== 'division')
    throw new Fault('not_found', 'There is no such team or division.');
  return { id: node.id, type: node.type, name: node.name };
}

const list = route({
  endpoint: 'GET /api/v1/template-uses',
  summary: 'The template of each team and division that you manage, and whether it has a newer version',
  access: 'teams.manage',
  over: 'any-team',
  response: pageOf(
    z.object({
      unit,
      templateId: z.string(),
      name: z.string(),
      version: z.int(),
      newest: z.int().nullable().describe('Null once the template is retired or hidden'),
    }),
  ),
  async handle(granted) {
    const shelf = await listTemplates(granted.scope);
    const uses = await listUses(granted.scope, granted.scopeIds);
    const items = uses.map(({ unitId, template }) => ({
      unit: unitOf(granted, unitId),
      templateId: template.id,
      name: template.definition.name,
      version: template.version,
      newest: shelf.find((each) => each.id === template.id)?.version ?? null,
    }));
    return { items, nextCursor: null };
  },
});

const create = route({
  endpoint: 'POST /api/v1/template-uses',
  summary: 'Make a team or a whole division from a template, with open seats. All of it is made, or none',
  access: 'teams.manage',
  over: async ({ reader, peek }) => ({ scopeId: (await peek(placement)).offeringId ?? reader.organizationId }),
  body: placement.extend({ templateId, name }),
  status: 201,
  response: unit,
  handle: ({ scope, body }) => scaffold(scope, body),
});

const preview = route({
  ...managed,
  endpoint: 'GET /api/v1/template-uses/{id}/preview',
  summary: "What a template's newest version would change in a team or a division",
  query: z.object({ templateId }),
  response: z.object({
    version: z.int(),
    steps: z.array(z.object({ effect: z.enum(EFFECTS), text: z.string() })),
    locked: z.string().nullable(),
    fingerprint: z.string(),
  }),
  handle: ({ params, query, ...granted }) =>
    previewAdoption(granted.scope, unitOf(granted, params.id), query.templateId),
});

const take = route({
  ...managed,
  endpoint: 'PUT /api/v1/template-uses/{id}',
  summary: 'Make the changes that were previewed. If they would now differ, it is 409 and none is made',
  body: z.strictObject({ templateId, fingerprint: z.string().max(100).describe("The preview's") }),
  handle: ({ params, body, ...granted }) =>
    adopt(granted.scope, unitOf(granted, params.id), body.templateId, body.fingerprint),
});

export const templateUseRoutes = [list, create, preview, take] as const;
