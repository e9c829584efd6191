import { z } from 'zod';
import { branchName, folderPath, GIT_HOSTS, HOSTED, repositoryUrl } from '../../domain/skills/repository.js';
import { embeddedPath } from '../../integrations/git/index.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { allowFetch, EMBEDDED, findRepository, outlineOfSkills } from '../../store/skills/repository.js';
import { testRefusedAgain } from '../../store/skills/testing.js';
import { listOwnSkills } from '../../store/skills/versions.js';
import { instant } from '../frame/fields.js';
import { type Exchange, type Granted, route } from '../frame/route.js';
import { haveDone } from '../orchestration/errands.js';
import { startSkillSync } from '../orchestration/skills.js';
import { secretFields } from '../repositories/secrets.js';

const version = z.object({
  commit: z.string(),
  version: z.string().nullable(),
  status: z.enum(['testing', 'live', 'superseded', 'refused']),
  problems: z.array(z.string()),
  warnings: z.array(z.string()),
  evaluationId: z.string().nullable(),
});

const repositorySchema = z
  .object({
    host: z.enum(GIT_HOSTS),
    url: z.string().nullable().describe("What to clone: the embedded one's is a path on the server, once it exists"),
    branch: z.string(),
    folder: z.string(),
    hasToken: z.boolean(),
    hasWebhookSecret: z.boolean(),
    webhookUrl: z.string().nullable(),
    head: z.string().nullable().describe('The commit that was last read'),
    checkedAt: instant.nullable(),
    heardAt: instant.nullable().describe('When a verified webhook last arrived'),
    problem: z.string().nullable().describe('Why it could not be read the last time'),
    skipped: z.array(z.string()),
    skills: z.array(
      z.object({ id: z.string(), path: z.string(), newest: version.nullable(), live: version.nullable() }),
    ),
  })
  .meta({ id: 'SkillRepository' });

async function describe({
  scope,
  services,
}: Granted & Pick<Exchange, 'services'>): Promise<z.input<typeof repositorySchema>> {
  const row = await findRepository(scope);
  const outline = row && (await outlineOfSkills(scope, row));
  return {
    ...(row ?? { ...EMBEDDED, head: null, checkedAt: null, heardAt: null, problem: null, skipped: [] }),
    url: row && (row.url ?? embeddedPath(services.settings, scope.organizationId)),
    hasToken: Boolean(outline?.hasToken),
    hasWebhookSecret: Boolean(outline?.webhookSecret),
    webhookUrl: row?.url ? `${services.baseUrl()}/git/webhooks/${row.id}` : null,
    skills: (await listOwnSkills(scope))
      .filter(({ removedAt }) => !removedAt)
      .map(({ key, path, newest = null, live = null }) => ({ id: key, path, newest, live })),
  };
}

const read = route({
  endpoint: 'GET /api/v1/skill-repository',
  summary: "Where the organization's own skills are kept, and how each stands. No credential is ever returned",
  access: 'skills.author',
  over: 'organization',
  response: repositorySchema,
  handle: describe,
});

const connect = route({
  endpoint: 'PUT /api/v1/skill-repository',
  summary: 'Keep the skills in another repository, or change its credentials. Skills that it lacks go out of use',
  access: 'keys.manage',
  over: 'organization',
  body: z.discriminatedUnion('host', [
    z.object({ host: z.literal('embedded') }),
    z.object({
      host: z.enum(HOSTED),
      url: repositoryUrl,
      branch: branchName.default('main'),
      folder: folderPath.default('').describe('Where to look for skills. By default, everywhere'),
      ...secretFields,
    }),
  ]),
  response: repositorySchema,
  async handle({ body, ...granted }) {
    const { scope, services } = granted;
    const { organizationId } = scope;
    await requireFeature(scope, 'private_skills');
    await haveDone(services, scope, 'chooseSkillRepository', body);
    await startSkillSync(services, organizationId);
    return describe(granted);
  },
});

const sync = route({
  endpoint: 'POST /api/v1/skill-repository/sync',
  summary: 'Read the repository now, without waiting for a webhook or the next poll',
  access: 'skills.author',
  over: 'organization',
  body: z.object({ retest: z.boolean().default(false).describe('Also run again the tests that refused a skill') }),
  async handle({ scope, services, body }) {
    if (body.retest) await testRefusedAgain(scope);
    if (await allowFetch(scope)) await startSkillSync(services, scope.organizationId);
  },
});

export const skillRepositoryRoutes = [read, connect, sync] as const;
