import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { Fault } from '../../domain/errors.js';
import { parsersAreBusy } from '../../integrations/attachments/extract.js';
import { settleFile, takeNextFile } from '../../store/attachments/queue.js';
import { activityPulse, type Services, scopeOf, supervise } from '../supervise.js';
import { readFile } from './read-file.js';

const GAVE_UP = "Reading it was cut off each time, through no fault that could be found in it. Cadre's log says why.";

export function attachmentActivities(services: Services) {
  return {
    readNextAttachment: (ref: { organizationId: string }): Promise<'read' | 'busy' | 'none'> =>
      supervise(services, async () => {
        // Waiting here for a parser would take a slot from analyses and deliveries.
        if (parsersAreBusy()) return 'busy';
        const scope = scopeOf(services, ref);
        const file = await takeNextFile(scope);
        if (!file?.content) return 'none';
        try {
          if (file.attempts > ATTACHMENT_LIMITS.attempts)
            await settleFile(scope, file, { status: 'skipped', reason: GAVE_UP });
          else await readFile({ scope, parser: services.settings, ...activityPulse() }, file, file.content);
        } catch (error) {
          if (error instanceof Fault) services.log.error({ attachmentId: file.id, err: error }, 'A file was not read');
          throw error;
        }
        return 'read';
      }),
  };
}
