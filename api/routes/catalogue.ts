import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { PLANS } from '../../domain/plans/plans.js';
import { skillId } from '../../domain/skills/skill.js';
import { templateId } from '../../domain/templates/template.js';
import { addTemplateToCatalogue } from '../../store/plans/add-template.js';
import { addToCatalogue, curate, removeFromCatalogue } from '../../store/plans/curate.js';
import { listOffers } from '../../store/plans/offers.js';
import { listWares } from '../../store/plans/wares.js';
import { id, named } from '../frame/fields.js';
import { ofDeployment, route } from '../frame/route.js';

const kind = z.enum(['skill', 'template']);
const terms = z.strictObject({ listed: z.boolean(), minPlan: z.enum(PLANS) });
const about = z.object({ id: z.string(), name: z.string(), description: z.string(), version: z.string() });

const get = route({
  ...ofDeployment,
  endpoint: 'GET /api/v1/catalogue',
  summary: 'The public skills and templates, hidden ones too, and the skills that organizations have marked public',
  response: z.object({
    wares: z.array(
      about.extend({
        kind,
        ...terms.shape,
        source: named.nullable().describe('The organization that wrote it. Null for what ships'),
        withdrawn: z.boolean().describe('Its author no longer offers it, so nobody else has it'),
      }),
    ),
    offers: z.array(
      about.extend({
        versionId: id,
        source: named,
        files: z.record(z.string(), z.string()),
        renews: z.boolean().describe('An earlier version is in the catalogue'),
      }),
    ),
  }),
  async handle({ scope }) {
    const wares = await listWares(scope);
    const offers = (await listOffers(scope)).flatMap(({ skill, ...offer }) => {
      const copy = wares.find((ware) => ware.id === offer.id && ware.source?.id === offer.source.id);
      return isDeepStrictEqual(copy?.files, offer.files) ? [] : { ...skill, ...offer, renews: copy !== undefined };
    });
    return { wares, offers };
  },
});

const set = route({
  ...ofDeployment,
  endpoint: 'PUT /api/v1/catalogue/{kind}/{id}',
  summary: 'List or hide a public skill or template, and set the least plan that has it',
  params: z.object({ kind, id: skillId }),
  body: terms,
  handle: ({ scope, params, body }) => curate(scope, params.kind, params.id, body),
});

const add = route({
  ...ofDeployment,
  endpoint: 'POST /api/v1/catalogue/additions',
  summary: "Add a copy of an organization's public skill, or renew the copy",
  body: z.strictObject({ versionId: id.describe('Of an offer') }),
  handle: ({ scope, body }) => addToCatalogue(scope, body.versionId),
});

const addTemplate = route({
  ...ofDeployment,
  endpoint: 'POST /api/v1/catalogue/templates',
  summary: "Make a standard template of a copy of an organization's own, or renew the copy",
  body: z.strictObject({ templateId, version: z.int().describe('Its newest, which you have read') }),
  handle: ({ scope, body }) => addTemplateToCatalogue(scope, body.templateId, body.version),
});

const remove = route({
  ...ofDeployment,
  endpoint: 'DELETE /api/v1/catalogue/additions/{id}',
  summary: 'Take out a skill or a template that was added. Its author keeps it',
  params: z.object({ id: skillId }),
  handle: ({ scope, params }) => removeFromCatalogue(scope, params.id),
});

export const catalogueRoutes = [get, set, add, addTemplate, remove] as const;
