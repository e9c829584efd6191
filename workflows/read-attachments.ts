import {
  continueAsNew,
  defineSignal,
  patched,
  proxyActivities,
  setHandler,
  sleep,
  workflowInfo,
} from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { WAKE_SIGNAL } from '../domain/work.js';
import { wakeEmbedding } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { readNextAttachment } = proxyActivities<Activities>(activityPolicies.parsing);

/** Reads an organization's queued files one at a time, so that a pile of uploads takes one of a worker's slots. */
export async function readAttachments(ref: { organizationId: string }): Promise<void> {
  let woken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    woken = true;
  });

  while (!workflowInfo().continueAsNewSuggested) {
    woken = false; // Cleared before the read, or an upload made during it would be missed.
    const outcome = await readNextAttachment(ref);
    if (outcome === 'read' && patched('embed-files')) await wakeEmbedding(ref.organizationId);
    if (outcome === 'busy') await sleep('2 seconds', { summary: 'Wait for a free parser' });
    if (outcome === 'none' && !woken) return;
  }
  await continueAsNew<typeof readAttachments>(ref);
}
