import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { projectKey } from '../../integrations/sources/jira/settings.js';
import { placeOfProject } from '../../integrations/sources/jira/tracker.js';
import { findTeamRepository } from '../../store/repositories/repositories.js';
import {
  chooseTracker,
  findTracker,
  removeTracker,
  type TrackerChoice,
  webhookSecretOf,
} from '../../store/repositories/trackers.js';
import type { Scope } from '../../store/scope.js';
import { getLink } from '../../store/sources/links.js';
import { id, idParams, instant, name } from '../frame/fields.js';
import { type Exchange, type Granted, route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { haveDone } from '../orchestration/errands.js';
import { startTrackerSync } from '../orchestration/trackers.js';
import { secretFields } from '../repositories/secrets.js';
import type { Services } from '../services.js';
import { holds } from '../staff/places.js';

const trackerSchema = z
  .object({
    repositoryId: id.nullable(),
    jira: z
      .object({
        source: z.string(),
        project: z.string(),
        issueType: z.string(),
        hasWebhookSecret: z.boolean(),
        webhookUrl: z.string(),
      })
      .nullable(),
    checkedAt: instant.nullable().describe('When its issues were last looked at'),
    heardAt: instant.nullable().describe('When a verified webhook last arrived'),
    problem: z.string().nullable().describe('Why it could not be read the last time'),
  })
  .meta({ id: 'Tracker' });
const reply = z.object({ tracker: trackerSchema.nullable() });

const choiceSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('repository'), repositoryId: id }),
  z.strictObject({
    kind: z.literal('jira'),
    source: name.default('jira').describe('The name of a connected Jira source'),
    project: projectKey,
    issueType: name.default('Story'),
    webhookSecret: secretFields.webhookSecret,
  }),
]);

async function describe(scope: Scope, services: Services, teamId: string): Promise<z.input<typeof reply>> {
  const tracker = await findTracker(scope, { teamId });
  if (!tracker) return { tracker };
  const jira = tracker.connection && {
    ...{ source: tracker.connection.name, project: `${tracker.project}`, issueType: `${tracker.issueType}` },
    hasWebhookSecret: Boolean(await webhookSecretOf(scope, tracker)),
    webhookUrl: `${services.baseUrl()}/jira/webhooks/${tracker.id}`,
  };
  return { tracker: { ...tracker, jira } };
}

/** A mistake must not take the place of a tracker that works. */
async function tryChoice(
  request: Granted & Pick<Exchange, 'services'>,
  teamId: string,
  body: z.infer<typeof choiceSchema>,
): Promise<TrackerChoice> {
  const { scope, services } = request;
  const publicOnly = !holds(request, 'private_hosts.connect', teamId);
  const none = { teamId, publicOnly, repositoryId: null, connectionId: null, project: null, issueType: null };
  if (body.kind === 'repository') {
    const repository = await findTeamRepository(scope, body.repositoryId);
    if (repository?.teamId !== teamId) throw new Fault('invalid', "That is not one of this team's repositories.");
    await haveDone(services, scope, 'checkForge', { id: repository.id });
    return { ...none, repositoryId: repository.id, place: repository.url };
  }
  const { source, project, issueType } = body;
  const { connection } = await getLink(scope, source);
  if (connection.type !== 'jira') throw new Fault('invalid', `The source "${source}" is not Jira.`);
  const jira = { config: connection.config, project, issueType, publicOnly };
  await haveDone(services, scope, 'checkJiraProject', { source, project, issueType, publicOnly });
  return { ...none, connectionId: connection.id, project, issueType, place: placeOfProject(jira) };
}

const ofTeam = { params: idParams, over: ({ params }: { params: { id: string } }) => ({ teamId: params.id }) };

const read = route({
  endpoint: 'GET /api/v1/teams/{id}/tracker',
  summary: "Where a team's approved stories are published as issues, if anywhere",
  access: 'outputs.view',
  ...ofTeam,
  response: reply,
  handle: ({ scope, services, params }) => describe(scope, services, params.id),
});

const choose = route({
  endpoint: 'PUT /api/v1/teams/{id}/tracker',
  summary: "Have a team's approved stories published in one of its repositories, or in Jira. It is tried first",
  access: 'sources.manage',
  ...ofTeam,
  body: choiceSchema,
  response: reply,
  async handle({ params, body, ...request }) {
    const { scope, services } = request;
    const choice = await tryChoice(request, params.id, body);
    await startTrackerSync(
      services,
      await chooseTracker(scope, choice, body.kind === 'jira' ? body.webhookSecret : undefined),
    );
    return describe(scope, services, params.id);
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/teams/{id}/tracker',
  summary: "Publish no more of a team's stories, and follow none of its issues. Nothing changes in the tracker",
  access: 'sources.manage',
  ...ofTeam,
  async handle({ scope, services, params }) {
    await removeTracker(scope, params.id);
    await dispatchDue(services, scope);
  },
});

const sync = route({
  endpoint: 'POST /api/v1/teams/{id}/tracker/sync',
  summary: 'Look for closed issues now, without waiting for a webhook or the next poll',
  access: 'tasks.work',
  ...ofTeam,
  async handle({ scope, services, params }) {
    const tracker = await findTracker(scope, { teamId: params.id });
    if (tracker) await startTrackerSync(services, tracker);
  },
});

export const trackerRoutes = [read, choose, remove, sync] as const;
