import { z } from 'zod';
import { SUBJECT_KINDS } from '../../domain/names.js';
import { getOrganization } from '../../store/organizations.js';
import { confirmAlias, listAliases, removeAlias } from '../../store/subjects.js';
import { idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { settleSchedules } from '../orchestration/catch-up.js';
import { editSettings, profileOf, profileSchema } from '../orchestration/organization-settings.js';

type Fields = typeof profileSchema.shape;
type Optional = { [Name in keyof Fields]: z.ZodOptional<z.ZodType<z.output<Fields[Name]>, z.input<Fields[Name]>>> };

/** Without the defaults, which would reset every setting that a request leaves out. */
const changesSchema = z.strictObject(
  Object.fromEntries(
    Object.entries(profileSchema.shape).map(([name, field]) => [
      name,
      (field instanceof z.ZodDefault ? field.unwrap() : field).optional(),
    ]),
  ) as unknown as Optional,
);

const name = z.string().trim().min(1).max(300);
const newAlias = z.object({
  kind: z.enum(SUBJECT_KINDS),
  alias: name,
  name: name.describe('What the alias is read as'),
});
const aliasSchema = newAlias.extend({ id: z.uuid() });

const get = route({
  endpoint: 'GET /api/v1/settings',
  summary: "The organization's name, and how its data is read",
  access: 'organization.manage',
  over: 'organization',
  response: profileSchema,
  handle: async ({ scope }) => profileOf(await getOrganization(scope)),
});

const update = route({
  endpoint: 'PATCH /api/v1/settings',
  summary: 'Changes the settings that are given',
  access: 'organization.manage',
  over: 'organization',
  body: changesSchema,
  response: profileSchema,
  async handle({ services, scope, body }) {
    const organization = await editSettings(scope, (current) => ({ ...current, ...body }));
    await settleSchedules(services, scope);
    return profileOf(organization);
  },
});

const aliases = route({
  endpoint: 'GET /api/v1/aliases',
  summary: 'The confirmed other names of clients, projects and people',
  access: 'sources.manage',
  over: 'organization',
  query: pageQuery,
  response: pageOf(aliasSchema),
  handle: ({ scope, query }) =>
    paginate(
      query,
      z.uuid(),
      async (after = '') => (await listAliases(scope)).filter(({ id }) => id > after),
      ({ id }) => id,
    ),
});

const confirm = route({
  endpoint: 'POST /api/v1/aliases',
  summary: 'Confirms that two names are one, so that they share a history',
  access: 'sources.manage',
  over: 'organization',
  body: newAlias,
  response: aliasSchema,
  status: 201,
  handle: ({ scope, body }) => confirmAlias(scope, body),
});

const forget = route({
  endpoint: 'DELETE /api/v1/aliases/{id}',
  summary: 'Reads an alias as a name of its own again',
  access: 'sources.manage',
  over: 'organization',
  params: idParams,
  handle: ({ scope, params }) => removeAlias(scope, params.id),
});

export const settingsRoutes = [get, update, aliases, confirm, forget] as const;
