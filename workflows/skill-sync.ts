import { defineSignal, executeChild, proxyActivities, setHandler } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { evaluationWorkflowId, WAKE_SIGNAL } from '../domain/work.js';
import { activityPolicies } from './policies.js';

const { projectSkills } = proxyActivities<Activities>(activityPolicies.outside);
const { advanceSkills } = proxyActivities<Activities>(activityPolicies.internal);

/**
 * Brings an organization's skills to the head of its branch. One runs at a time, and all that it knows is in
 * PostgreSQL, so if it fails the sweep's next one carries on.
 */
export async function skillSync(ref: { organizationId: string }): Promise<void> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  while (true) {
    woken = false; // Cleared before the fetch, or a push made during it would wait for the next poll.
    await projectSkills(ref); // Again after each evaluation, so that what a later push replaced never goes live.
    const next = await advanceSkills(ref);
    if (next) await executeChild('evaluation', { workflowId: evaluationWorkflowId(next.evaluationId), args: [next] });
    else if (!woken) return;
  }
}
