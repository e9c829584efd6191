import { z } from 'zod';
import { nameFrom, repositoryName } from '../../domain/repositories/repository.js';
import { branchName, GIT_HOSTS, HOSTED, mergeSecrets, repositoryUrl } from '../../domain/skills/repository.js';
import { openProvider } from '../../integrations/git/index.js';
import type { Repository } from '../../store/generated/client.js';
import {
  connectRepository,
  disconnectRepository,
  findTeamRepository,
  getTeamRepository,
  listRepositories,
  outlineOfRepository,
} from '../../store/repositories/repositories.js';
import { id, idParams, instant } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { haveDone } from '../orchestration/errands.js';
import { repositoryChanged } from '../orchestration/repositories.js';
import { secretFields } from '../repositories/secrets.js';
import type { Services } from '../services.js';
import { holds } from '../staff/places.js';

const repositorySchema = z
  .object({
    id,
    teamId: id,
    name: z.string(),
    host: z.enum(GIT_HOSTS),
    url: z.string(),
    branch: z.string(),
    hasToken: z.boolean(),
    hasWebhookSecret: z.boolean(),
    webhookUrl: z.string(),
    heardAt: instant.nullable().describe('When a verified webhook last arrived'),
  })
  .meta({ id: 'Repository' });

async function describe(services: Services, repository: Repository): Promise<z.input<typeof repositorySchema>> {
  const outline = await outlineOfRepository(services, repository);
  return {
    ...repository,
    hasToken: Boolean(outline?.hasToken),
    hasWebhookSecret: Boolean(outline?.webhookSecret),
    webhookUrl: `${services.baseUrl()}/git/webhooks/${repository.id}`,
  };
}

const list = route({
  endpoint: 'GET /api/v1/repositories',
  summary: 'The repositories of the teams that you may see, or of one of them. No credential is ever returned',
  access: 'outputs.view',
  over: 'any-team',
  query: z.object({ teamId: id.optional() }),
  response: z.object({ items: z.array(repositorySchema) }),
  async handle({ scope, services, teamIds, query }) {
    const teamId = { in: teamIds.filter((each) => !query.teamId || each === query.teamId) };
    const rows = await listRepositories(scope, { teamId });
    return { items: await Promise.all(rows.map((row) => describe(services, row))) };
  },
});

const connect = route({
  endpoint: 'POST /api/v1/repositories',
  summary:
    'Connect a repository to a team. Its address and token are tried first. A private one needs a platform admin',
  access: 'sources.manage',
  over: async ({ peek }) => peek(z.object({ teamId: id })),
  body: z.strictObject({
    teamId: id,
    host: z.enum(HOSTED),
    url: repositoryUrl,
    name: repositoryName.optional().describe('By default, the last part of the address'),
    branch: branchName.default('main').describe('The branch that is read, and that pull requests lead to'),
    ...secretFields,
  }),
  status: 201,
  response: repositorySchema,
  async handle({ body, ...granted }) {
    const { scope, services } = granted;
    const { teamId, host, url, branch, name = nameFrom(url) } = body;
    const secrets = mergeSecrets(url, body);
    const wanted = { teamId, name, host, url, branch, publicOnly: !holds(granted, 'private_hosts.connect', teamId) };
    await openProvider(services.settings, { ...wanted, organizationId: scope.organizationId, secrets }).head(branch);
    const repository = await connectRepository(scope, wanted, secrets);
    await repositoryChanged(services, repository);
    return describe(services, repository);
  },
});

const edit = route({
  endpoint: 'PATCH /api/v1/repositories/{id}',
  summary: "Change a repository's name, branch or credentials. Another address is another repository",
  access: 'sources.manage',
  params: idParams,
  over: ({ reader, params }) => findTeamRepository(reader, params.id),
  body: z.strictObject({ name: repositoryName.optional(), branch: branchName.optional(), ...secretFields }),
  response: repositorySchema,
  async handle({ scope, services, params, body }) {
    await haveDone(services, scope, 'changeRepository', { ...body, ...params });
    const repository = await getTeamRepository(scope, params.id);
    await dispatchDue(services, scope);
    await repositoryChanged(services, repository);
    return describe(services, repository);
  },
});

const disconnect = route({
  endpoint: 'DELETE /api/v1/repositories/{id}',
  summary: 'Disconnect a repository, and forget its credentials. Nothing changes at the host',
  access: 'sources.manage',
  params: idParams,
  over: ({ reader, params }) => findTeamRepository(reader, params.id),
  async handle({ scope, services, params }) {
    await disconnectRepository(scope, params.id);
    await dispatchDue(services, scope);
  },
});

export const repositoryRoutes = [list, connect, edit, disconnect] as const;
