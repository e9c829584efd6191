import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import type { GitOutline } from '../../domain/skills/repository.js';
import { provesJira } from '../../integrations/git/hosts.js';
import { openProvider, type Remote } from '../../integrations/git/index.js';
import type { Delivery } from '../../integrations/git/provider.js';
import {
  findHookedRepository,
  noteRepositoryHeard,
  outlineOfRepository,
} from '../../store/repositories/repositories.js';
import { findHookedTracker, webhookSecretOf } from '../../store/repositories/trackers.js';
import { findHooked, noteHeard, outlineOfSkills } from '../../store/skills/repository.js';
import { id } from '../frame/fields.js';
import { limitBody } from '../frame/input.js';
import { type Exchange, route } from '../frame/route.js';
import { repositoryChanged } from '../orchestration/repositories.js';
import { startSkillSync } from '../orchestration/skills.js';
import { cueTracker } from '../orchestration/trackers.js';
import type { Services } from '../services.js';

const MOST_BODY_BYTES = 5 * 2 ** 20;

async function deliveryOf(c: Exchange['c']): Promise<Delivery> {
  await limitBody(c, MOST_BODY_BYTES);
  return { headers: c.req.raw.headers, body: new Uint8Array(await c.req.arrayBuffer()) };
}

const unproved = (): Fault =>
  new Fault('unauthenticated', "This webhook's address or secret is not the one that Cadre has.");

const pushedTo = ({ settings }: Services, remote: Remote, secrets: GitOutline | undefined, delivery: Delivery) =>
  openProvider(settings, { ...remote, secrets }).pushed(delivery);

/** Each gives whether it was a push to the repository's branch, or null if it proves nothing. */
async function hearSkills(services: Services, id: string, delivery: Delivery): Promise<boolean | null> {
  const repository = await findHooked(services.db, id);
  const branches = repository && pushedTo(services, repository, await outlineOfSkills(services, repository), delivery);
  if (!repository || !branches) return null;
  await noteHeard(services.db, repository.id);
  const syncing = branches.includes(repository.branch);
  if (syncing) await startSkillSync(services, repository.organizationId);
  return syncing;
}

async function hearRepository(services: Services, id: string, delivery: Delivery): Promise<boolean | null> {
  const repository = await findHookedRepository(services.db, id);
  const branches =
    repository && pushedTo(services, repository, await outlineOfRepository(services, repository), delivery);
  if (!repository || !branches) return null;
  await noteRepositoryHeard(services.db, id);
  const tracker = await findHookedTracker(services.db, { repositoryId: id });
  if (tracker) await cueTracker(services, tracker);
  const syncing = branches.includes(repository.branch);
  if (syncing) await repositoryChanged(services, repository);
  return syncing;
}

/** A webhook is only a cue to fetch. Nothing in it is believed, so one that is repeated or late does no harm. */
const receive = route({
  endpoint: 'POST /git/webhooks/{id}',
  summary:
    "A Git host's push or change of an issue, proved with the repository's webhook secret in the way of that host",
  access: 'public',
  params: z.object({ id }),
  response: z.object({ syncing: z.boolean() }),
  async handle({ c, services, params }) {
    const delivery = await deliveryOf(c);
    const syncing =
      (await hearSkills(services, params.id, delivery)) ?? (await hearRepository(services, params.id, delivery));
    if (syncing === null) throw unproved();
    return { syncing };
  },
});

const receiveJira = route({
  endpoint: 'POST /jira/webhooks/{id}',
  summary: "Jira's word that an issue has changed, signed with the tracker's webhook secret",
  access: 'public',
  params: z.object({ id }),
  async handle({ c, services, params }) {
    const delivery = await deliveryOf(c);
    const tracker = await findHookedTracker(services.db, params);
    const secret = tracker && (await webhookSecretOf(services, tracker));
    if (!tracker || !secret || !provesJira(delivery, secret)) throw unproved();
    await cueTracker(services, tracker);
  },
});

export const gitWebhookRoutes = [receive, receiveJira] as const;
