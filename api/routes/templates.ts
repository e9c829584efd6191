import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { PLANS } from '../../domain/plans/plans.js';
import { type Definition, definitionSchema, templateId } from '../../domain/templates/template.js';
import type { Reader } from '../../store/scope.js';
import { listLibrary } from '../../store/skills/library.js';
import { listTemplateVersions, retireTemplate, saveTemplate } from '../../store/templates/author.js';
import { listTemplates } from '../../store/templates/shelf.js';
import { instant } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { listFolders } from '../templates/staffing.js';

const params = z.object({ id: templateId });
const authored = { access: 'organization.manage', over: 'organization' } as const;
const saved = z.object({ id: z.string(), version: z.int() });

/** A misspelt folder or skill would otherwise be found only by whoever hires. */
async function checkSeats(reader: Reader, definition: Definition): Promise<void> {
  const [folders, library] = [await listFolders(), await listLibrary(reader)];
  for (const { role, folder, skills } of definition.kind === 'team' ? definition.seats : []) {
    if (folder && !folders.some((each) => each.folder === folder))
      throw new Fault('invalid', `${role}: There is no built-in employee "${folder}".`);
    if (!folder && skills.length > 0)
      throw new Fault('invalid', `${role}: Only a seat that an AI can fill takes skills.`);
    const unknown = skills.find((wanted) => !library.some(({ id }) => id === wanted));
    if (unknown) throw new Fault('invalid', `${role}: The library has no skill "${unknown}".`);
  }
}

const list = route({
  endpoint: 'GET /api/v1/chart-templates',
  summary: "The newest version of each standard template, and of each of the organization's own",
  access: 'teams.manage',
  over: 'any-team',
  response: z.object({
    items: z.array(
      saved.extend({
        origin: z.enum(['shipped', 'catalogue', 'own']),
        minPlan: z.enum(PLANS),
        locked: z.string().nullable().describe('Why it cannot be used'),
        definition: definitionSchema,
      }),
    ),
    folders: z.array(z.object({ folder: z.string(), title: z.string() })).describe('Who can fill a seat'),
    skills: z.array(z.object({ id: z.string(), name: z.string(), locked: z.string().nullable() })),
  }),
  handle: async ({ scope }) => ({
    items: await listTemplates(scope),
    folders: await listFolders(),
    skills: (await listLibrary(scope)).map(({ skill, locked }) => ({ ...skill, locked })),
  }),
});

const create = route({
  ...authored,
  endpoint: 'POST /api/v1/chart-templates',
  summary: 'Write a template for teams or for divisions',
  body: z.strictObject({ definition: definitionSchema }),
  status: 201,
  response: saved,
  async handle({ scope, body }) {
    await checkSeats(scope, body.definition);
    return saveTemplate(scope, body.definition);
  },
});

const edit = route({
  ...authored,
  endpoint: 'PUT /api/v1/chart-templates/{id}',
  summary: 'Save the next version of your template. No team changes until its owner takes that version',
  params,
  body: z.strictObject({ definition: definitionSchema, basedOn: z.int().describe('The version that you edited') }),
  response: saved,
  async handle({ scope, params: { id }, body: { definition, basedOn } }) {
    await checkSeats(scope, definition);
    return saveTemplate(scope, definition, { id, basedOn });
  },
});

const versions = route({
  ...authored,
  endpoint: 'GET /api/v1/chart-templates/{id}/versions',
  summary: 'The newest 50 versions of your template',
  params,
  response: pageOf(z.object({ number: z.int(), createdAt: instant, definition: definitionSchema })),
  async handle({ scope, params: { id } }) {
    const items = await listTemplateVersions(scope, id);
    if (items.length === 0) throw new Fault('not_found', 'The organization has written no such template.');
    return { items, nextCursor: null };
  },
});

const retire = route({
  ...authored,
  endpoint: 'DELETE /api/v1/chart-templates/{id}',
  summary: 'Retire your template. What was made from it stays as it is',
  params,
  handle: ({ scope, params: { id } }) => retireTemplate(scope, id),
});

export const templateRoutes = [list, create, edit, versions, retire] as const;
