import { ActivityFailure, defineSignal, isCancellation, proxyActivities, setHandler } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { type DeliveryRef, WAKE_SIGNAL } from '../domain/work.js';
import { dispatch } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { send } = proxyActivities<Activities>(activityPolicies.sending);
const { park } = proxyActivities<Activities>(activityPolicies.internal);

/** Gets one message to one recipient, at most once. A dead letter is a result, and so is a send that nobody can confirm. */
export async function delivery(ref: DeliveryRef): Promise<string> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  while (true) {
    woken = false;
    const { status, work } = await send(ref).catch((error: unknown) => {
      if (error instanceof ActivityFailure && !isCancellation(error)) return park(ref);
      throw error;
    });
    await dispatch(work);
    // A replay, an approval or a resume that came as it was ending could start no workflow of its own.
    if (!woken) return status;
  }
}
