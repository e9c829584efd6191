import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { activityPolicies } from './policies.js';

const { expireBatch } = proxyActivities<Activities>(activityPolicies.internal);

/** Keeps the history short. If more is left, the next sweep starts another pass. */
const MOST_BATCHES = 100;

/** Removes what an organization's retention settings no longer keep. */
export async function retention(ref: { organizationId: string }): Promise<void> {
  for (let batch = 0; batch < MOST_BATCHES; batch++) if (!(await expireBatch(ref))) return;
}
