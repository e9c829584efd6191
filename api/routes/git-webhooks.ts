import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { openProvider } from '../../integrations/git/index.js';
import { findHooked, noteHeard, withSecrets } from '../../store/skills/repository.js';
import { id } from '../frame/fields.js';
import { limitBody } from '../frame/input.js';
import { route } from '../frame/route.js';
import { startSkillSync } from '../orchestration/skills.js';

const MOST_BODY_BYTES = 5 * 2 ** 20;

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
    const repository = await findHooked(services.db, params.id);
    const branches =
      repository && openProvider(services.settings, await withSecrets(services, repository)).pushed(delivery);
    if (!repository || !branches)
      throw new Fault('unauthenticated', "This webhook's address or secret is not the one that Cadre has.");
    await noteHeard(services.db, repository.id);
    const syncing = branches.includes(repository.branch);
    if (syncing) await startSkillSync(services, repository.organizationId);
    return { syncing };
  },
});

export const gitWebhookRoutes = [receive] as const;
