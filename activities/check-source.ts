import type { LinkRef } from '../domain/work.js';
import { checkSource } from '../integrations/sources/read-source.js';
import { sourceContext } from '../store/sources/context.js';
import { listLinks } from '../store/sources/links.js';
import { closeRenewal } from '../store/sources/secrets.js';
import { activityPulse, type Services, scopeOf, supervise } from './supervise.js';

export function sourceActivities(services: Services) {
  return {
    /** It renews the token on the way if that is due, which finishes a renewal that a crash cut off. */
    checkSource: (ref: LinkRef): Promise<void> =>
      supervise(services, async () => {
        const scope = scopeOf(services, ref);
        const link = (await listLinks(scope)).find(({ id }) => id === ref.linkId);
        if (!link) return;
        const { ok } = await checkSource(link.connection, await sourceContext(scope, link.connection, activityPulse()));
        if (ok && link.renewingSince) await closeRenewal(scope, link.id, link.renewingSince);
      }),
  };
}
