import { tsToMs } from '@temporalio/common/lib/time';
import pLimit from 'p-limit';
import { deliveryWorkflowId } from '../../domain/work.js';
import type { Attempt } from './attempts.js';
import type { Hit } from './play.js';
import { type Ending, type Held, heldActivities, heldTasks, type LostTask } from './resumption.js';
import type { Life } from './supervisor.js';

/** What only Temporal knows: which workflow tasks timed out, and how each activity ended. */
async function readHistories(temporal, attempts: Attempt[]) {
  const runs = new Map(attempts.map(({ workflowRunId, workflowId }) => [workflowRunId, workflowId]));
  const lostTasks: LostTask[] = [];
  const endings = new Map<string, Ending>();

  await pLimit(4).map(runs, async ([runId, workflowId]) => {
    const { events } = await temporal.workflow.getHandle(workflowId, runId).fetchHistory();
    const byId = (id) => events[Number(id) - 1];
    for (const [index, event] of events.entries()) {
      const last = event.activityTaskStartedEventAttributes;
      if (last) {
        const { activityId } = byId(last.scheduledEventId).activityTaskScheduledEventAttributes;
        const timedOut = events.find(
          (each) => byId(each.activityTaskTimedOutEventAttributes?.startedEventId) === event,
        );
        const times = { startedAt: tsToMs(event.eventTime), timedOutAt: timedOut && tsToMs(timedOut.eventTime) };
        endings.set(`${runId} ${activityId}`, { attempt: last.attempt, ...times });
      }
      // A task that waited in a dead worker's own queue never began, and has no such event.
      const started = byId(event.workflowTaskTimedOutEventAttributes?.startedEventId);
      if (!started) continue;
      const next = events.slice(index).find((later) => later.workflowTaskStartedEventAttributes);
      lostTasks.push({
        workflowId,
        pid: Number.parseInt(started.workflowTaskStartedEventAttributes.identity, 10),
        startedAt: tsToMs(started.eventTime),
        nextAt: next && tsToMs(next.eventTime),
      });
    }
  });
  return {
    lostTasks,
    endingOf: ({ workflowRunId, activityId }: Attempt) => endings.get(`${workflowRunId} ${activityId}`),
  };
}

/** A send's next attempt only waits out the lease, so it has resumed when its end is recorded. */
async function heldSends(db, hits: Hit[], activities: Held[]): Promise<Held[]> {
  const ends = await db.auditEvent.findMany({ where: { targetId: { in: hits.map(({ key }) => key) } } });
  return hits.map(({ key, at: diedAt }) => {
    const end = ends.find(({ targetId, action }) => targetId === key && /^delivery\.(sent|unknown)$/.test(action));
    const resumedAt = end?.at.getTime();
    // A worker that took it up may have been killed with it too. Its first death is the hit, a moment after `diedAt`.
    const deaths = activities.filter(
      (each) => each.what === `send of ${deliveryWorkflowId(key)}` && each.diedAt >= diedAt && each.diedAt < resumedAt,
    );
    const handovers = deaths.reduce((sum, each) => sum + each.handovers, 0);
    return { what: `The send of ${key}`, diedAt, resumedAt, handovers: Math.max(1, handovers) };
  });
}

export async function findHeldWork({ db, temporal }, lives: Life[], attempts: Attempt[], hits: Hit[]): Promise<Held[]> {
  const { lostTasks, endingOf } = await readHistories(temporal, attempts);
  const ofWorkers = hits.filter(({ role }) => role === 'worker');
  const activities = heldActivities(lives, attempts, endingOf);
  return [...activities, ...heldTasks(lives, lostTasks), ...(await heldSends(db, ofWorkers, activities))];
}
