import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { LinkRef } from '../domain/work.js';
import { activityPolicies } from './policies.js';

const { checkSource } = proxyActivities<Activities>(activityPolicies.outside);

/** Tests a connection on a worker, so that the API never opens a stored credential. The answer is in PostgreSQL. */
export async function sourceCheck(ref: LinkRef): Promise<void> {
  await checkSource(ref);
}
