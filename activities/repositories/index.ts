import type { TrackerRef, Work } from '../../domain/work.js';
import { findBoardWork } from '../../store/board/due.js';
import { activityPulse, type Services, scopeOf, supervise } from '../supervise.js';
import { syncTracker } from './sync-tracker.js';

export function trackerActivities(services: Services) {
  return {
    syncTracker: ({ organizationId, trackerId }: TrackerRef): Promise<Work> =>
      supervise(services, async () => {
        const scope = scopeOf(services, { organizationId });
        await syncTracker(scope, services.settings, trackerId, activityPulse().signal);
        return { organizationId, holds: [], deliveries: [], ...(await findBoardWork(scope, services.settings)) };
      }),
  };
}
