import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { openProvider } from '../../integrations/git/index.js';
import type { Delivery } from '../../integrations/git/provider.js';
import { findHookedRepository, noteRepositoryHeard, remoteOf } from '../../store/repositories/repositories.js';
import { findHooked, noteHeard, withSecrets } from '../../store/skills/repository.js';
import { id } from '../frame/fields.js';
import { limitBody } from '../frame/input.js';
import { route } from '../frame/route.js';
import { repositoryChanged } from '../orchestration/repositories.js';
import { startSkillSync } from '../orchestration/skills.js';
import type { Services } from '../services.js';

const MOST_BODY_BYTES = 5 * 2 ** 20;

/** Each gives whether it was a push to the repository's branch, or null if it proves nothing. */
async function hearSkills(services: Services, id: string, delivery: Delivery): Promise<boolean | null> {
  const repository = await findHooked(services.db, id);
  const branches =
    repository && openProvider(services.settings, await withSecrets(services, repository)).pushed(delivery);
  if (!repository || !branches) return null;
  await noteHeard(services.db, repository.id);
  const syncing = branches.includes(repository.branch);
  if (syncing) await startSkillSync(services, repository.organizationId);
  return syncing;
}

async function hearRepository(services: Services, id: string, delivery: Delivery): Promise<boolean | null> {
  const repository = await findHookedRepository(services.db, id);
  const branches = repository && openProvider(services.settings, await remoteOf(services, repository)).pushed(delivery);
  if (!repository || !branches) return null;
  await noteRepositoryHeard(services.db, id);
  const syncing = branches.includes(repository.branch);
  if (syncing) await repositoryChanged(services, repository);
  return syncing;
}

/** A webhook is only a cue to fetch. Nothing in it is believed, so one that is repeated or late does no harm. */
const receive = route({
  endpoint: 'POST /git/webhooks/{id}',
  summary: "A Git host's push, proved with the repository's webhook secret in the way of that host",
  access: 'public',
  params: z.object({ id }),
  response: z.object({ syncing: z.boolean() }),
  async handle({ c, services, params }) {
    await limitBody(c, MOST_BODY_BYTES);
    const delivery = { headers: c.req.raw.headers, body: new Uint8Array(await c.req.arrayBuffer()) };
    const syncing =
      (await hearSkills(services, params.id, delivery)) ?? (await hearRepository(services, params.id, delivery));
    if (syncing === null)
      throw new Fault('unauthenticated', "This webhook's address or secret is not the one that Cadre has.");
    return { syncing };
  },
});

export const gitWebhookRoutes = [receive] as const;
