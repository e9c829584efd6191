import { condition, defineSignal, proxyActivities, setHandler } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { type HandoffRef, WAKE_SIGNAL } from '../domain/work.js';
import { dispatch } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { admitHandoff, receiveHandoff } = proxyActivities<Activities>(activityPolicies.internal);

/** Triage has no deadline. This is for a handoff whose source was deleted, which sends no signal. */
const LOOK_AGAIN_AFTER = '7 days';

/** Carries one finished task to one team. Stopped and declined are results, and a person may start a stopped one again. */
export async function handoff(ref: HandoffRef): Promise<string> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  while (true) {
    woken = false; // Cleared before the read, or a decision made during it would be missed.
    const status = await admitHandoff(ref); // Guards against cycles and storms, and applies the link's intake.
    if (status === 'accepted') await dispatch(await receiveHandoff(ref));
    else if (status === 'triage') await condition(() => woken, LOOK_AGAIN_AFTER, { summary: 'Wait for triage' });
    else if (!woken) return status;
  }
}
