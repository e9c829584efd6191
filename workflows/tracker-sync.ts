import { defineSignal, proxyActivities, setHandler } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { type TrackerRef, WAKE_SIGNAL } from '../domain/work.js';
import { dispatch } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { syncTracker } = proxyActivities<Activities>(activityPolicies.outside);

/** Finishes the tasks whose issues have been closed, and starts their handoffs. A webhook or the sweep starts it. */
export async function trackerSync(ref: TrackerRef): Promise<void> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  do {
    woken = false; // Cleared before the look, or an issue closed during it would wait for the next poll.
    await dispatch(await syncTracker(ref));
  } while (woken);
}
