import { CancellationScope, proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { ReplayRef } from '../domain/replay/replay.js';
import { activityPolicies } from './policies.js';

const step = proxyActivities<Activities>(activityPolicies.internal);
const { rewriteItem } = proxyActivities<Activities>(activityPolicies.model);

/** Repeats an employee's past work under what is in force and under a change. Nothing here can propose or send. */
export async function replay(ref: ReplayRef): Promise<void> {
  try {
    const items = await step.beginReplay(ref);
    // In order, because each day is compared with the one before it.
    for (let position = 0; position < items; position++) await step.replayItem(ref, position);
    for (const position of await step.chooseRewrites(ref)) await rewriteItem(ref, position);
    await step.endReplay(ref, 'completed');
  } catch (error) {
    await CancellationScope.nonCancellable(() => step.endReplay(ref, 'failed'));
    throw error;
  }
}
