import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { ServerRef } from '../domain/work.js';
import { dispatch } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { checkToolServer } = proxyActivities<Activities>(activityPolicies.outside);

/** A definition can change while nothing calls it. The sweep starts this and goes on, since a server may never answer. */
export async function toolCheck(ref: ServerRef): Promise<void> {
  await dispatch(await checkToolServer(ref));
}
