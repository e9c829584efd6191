import { tsToMs } from '@temporalio/common/lib/time';
import pLimit from 'p-limit';
import type { Attempt } from './attempts.js';
import type { Hit } from './play.js';
import { type Held, heldActivities, heldTasks, type LostTask } from './resumption.js';
import type { Life } from './supervisor.js';

/** What only Temporal knows: which workflow tasks timed out, and which activities it gave up. */
async function readHistories(temporal, attempts: Attempt[]) {
  const runs = new Map(attempts.map(({ workflowRunId, workflowId }) => [workflowRunId, workflowId]));
  const lostTasks: LostTask[] = [];
  const givenUp = new Map<string, number>();

  await pLimit(4).map(runs, async ([runId, workflowId]) => {
    const { events } = await temporal.workflow.getHandle(workflowId, runId).fetchHistory();
    const byId = (id) => events[Number(id) - 1];
    for (const [index, event] of events.entries()) {
      const activity = event.activityTaskTimedOutEventAttributes;
      if (activity) {
        const { activityId } = byId(activity.scheduledEventId).activityTaskScheduledEventAttributes;
        givenUp.set(`${runId} ${activityId}`, tsToMs(event.eventTime));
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
    givenUpAt: ({ workflowRunId, activityId }: Attempt) => givenUp.get(`${workflowRunId} ${activityId}`),
  };
}

/** A send's next attempt only waits out the lease, so it has resumed when its end is recorded. */
async function heldSends(db, hits: Hit[]): Promise<Held[]> {
  const ends = await db.auditEvent.findMany({ where: { targetId: { in: hits.map(({ key }) => key) } } });
  return hits.map(({ key, at: diedAt }) => {
    const end = ends.find(({ targetId, action }) => targetId === key && /^delivery\.(sent|unknown)$/.test(action));
    return { what: `The send of ${key}`, diedAt, resumedAt: end?.at.getTime(), handovers: 1 };
  });
}

export async function findHeldWork({ db, temporal }, lives: Life[], attempts: Attempt[], hits: Hit[]): Promise<Held[]> {
  const { lostTasks, givenUpAt } = await readHistories(temporal, attempts);
  const ofWorkers = hits.filter(({ role }) => role === 'worker');
  return [
    ...heldActivities(lives, attempts, givenUpAt),
    ...heldTasks(lives, lostTasks),
    ...(await heldSends(db, ofWorkers)),
  ];
}
