import { condition, defineSignal, proxyActivities, setHandler } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { type HoldRef, WAKE_SIGNAL } from '../domain/work.js';
import { dispatch } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { advanceHold } = proxyActivities<Activities>(activityPolicies.internal);

const TIMER = { summary: 'Wait for a decision, or the next deadline' };

/** Holds an action until a person decides or time runs out. The row is the truth; the signal only wakes. */
export async function approvalHold(ref: HoldRef): Promise<string> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  while (true) {
    woken = false; // Cleared before the read, or a decision made during it would be missed.
    const hold = await advanceHold(ref); // Reminds, escalates or expires, whichever is due.
    await dispatch(hold.work);
    if (hold.outcome === null) await condition(() => woken, hold.waitMs, TIMER);
    else if (!woken) return hold.outcome;
  }
}
