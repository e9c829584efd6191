import { trackerSyncWorkflowId, WAKE_SIGNAL } from '../../domain/work.js';
import { noteTrackerHeard, type Tracker } from '../../store/repositories/trackers.js';
import type { Services } from '../services.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';

/** A closing is found even if Temporal is down, because the sweep polls. */
export async function startTrackerSync(
  { temporal, taskQueue, log }: Starter,
  { organizationId, id }: Tracker,
): Promise<void> {
  await temporal
    .withDeadline(Date.now() + PATIENCE_MS, () =>
      temporal.workflow.signalWithStart('trackerSync', {
        taskQueue,
        workflowId: trackerSyncWorkflowId(id),
        signal: WAKE_SIGNAL,
        args: [{ organizationId, trackerId: id }],
      }),
    )
    .catch((err: Error) => log.warn({ err }, 'Temporal was not reached. The sweep will look at the tracker.'));
}

/** For a verified webhook, whatever it says. */
export async function cueTracker(services: Services, tracker: Tracker): Promise<void> {
  await noteTrackerHeard(services.db, tracker.id);
  await startTrackerSync(services, tracker);
}
