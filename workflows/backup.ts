import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { activityPolicies } from './policies.js';

const { takeBackup } = proxyActivities<Activities>(activityPolicies.copying);
const { reportBackup } = proxyActivities<Activities>(activityPolicies.internal);

/** The day's backup. One that cannot be taken is told to a person, and fails the workflow as well. */
export async function backup(): Promise<void> {
  try {
    await takeBackup();
  } catch (error) {
    await reportBackup(false);
    throw error;
  }
  await reportBackup(true);
}
