import { continueAsNew, defineSignal, proxyActivities, setHandler, workflowInfo } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { WAKE_SIGNAL } from '../domain/work.js';
import { activityPolicies } from './policies.js';

const { embedNext } = proxyActivities<Activities>(activityPolicies.outside);

/** Gives a vector to each of an organization's texts that lacks one, with one request to its model at a time. */
export async function embedTexts(ref: { organizationId: string }): Promise<void> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  let after: string | null = '';
  while (!workflowInfo().continueAsNewSuggested) {
    if (!after) woken = false; // Cleared as a round begins, since a new text may sort before where it has got to.
    after = await embedNext(ref, after ?? '');
    if (after === null && !woken) return;
  }
  await continueAsNew<typeof embedTexts>(ref);
}
