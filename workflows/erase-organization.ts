import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { activityPolicies } from './policies.js';

const { stopOrganization, eraseRows, confirmErasure } = proxyActivities<Activities>(activityPolicies.erasing);

/** Each step takes what is left, and the sweep starts this again until the erasure is recorded as finished. */
export async function eraseOrganization(ref: { organizationId: string }): Promise<void> {
  await stopOrganization(ref);
  await eraseRows(ref);
  await confirmErasure(ref);
}
