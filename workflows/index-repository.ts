import { continueAsNew, defineSignal, proxyActivities, setHandler, workflowInfo } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { type RepositoryRef, WAKE_SIGNAL } from '../domain/work.js';
import { wakeEmbedding } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { indexFiles } = proxyActivities<Activities>(activityPolicies.outside);

/**
 * Brings a repository's index to the head of its branch. Its progress is in PostgreSQL, file by file, so its history is
 * as short for fifty thousand files as for one, and an attempt that is cut off costs only its last batch.
 */
export async function indexRepository(ref: RepositoryRef): Promise<void> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  while (!workflowInfo().continueAsNewSuggested) {
    woken = false; // Cleared before the fetch, or a push made during it would wait for the next poll.
    if (await indexFiles(ref)) await wakeEmbedding(ref.organizationId);
    if (!woken) return;
  }
  await continueAsNew<typeof indexRepository>(ref);
}
