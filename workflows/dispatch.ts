import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import { getExternalWorkflowHandle, patched, startChild } from '@temporalio/workflow';
import type { WorkIds } from '../domain/trace.js';
import {
  agentWorkflowId,
  deliveryWorkflowId,
  embeddingWorkflowId,
  handoffWorkflowId,
  holdWorkflowId,
  type RevisionRef,
  WAKE_SIGNAL,
  type Work,
} from '../domain/work.js';
import { searchableBy } from './search.js';

/** Each start takes its parent's lock in Temporal. Those that wait too long for it back off, for seconds. */
const STARTS_AT_ONCE = 20;

/** Starts a workflow that outlives this one. False if it is running already. `origin` adds to the ids that find it. */
export async function startDetached(
  type: string,
  workflowId: string,
  ref: { organizationId: string },
  origin?: WorkIds,
): Promise<boolean> {
  try {
    await startChild(type, {
      workflowId,
      args: [ref],
      parentClosePolicy: 'ABANDON',
      cancellationType: 'ABANDON',
      typedSearchAttributes: searchableBy({ ...origin, ...ref }),
    });
    return true;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return false;
    throw error;
  }
}

export function startAgentRun(run: RevisionRef): Promise<boolean> {
  return startDetached('agentRun', agentWorkflowId(run.revisionId), run);
}

async function wake<Ref extends { organizationId: string }>(
  type: string,
  workflowId: string,
  ref: Ref,
  origin?: WorkIds,
): Promise<void> {
  if (await startDetached(type, workflowId, ref, origin)) return;
  // It may end before the signal lands. If it had more to do, its row says so, and the sweep finds it.
  await getExternalWorkflowHandle(workflowId)
    .signal(WAKE_SIGNAL)
    .catch(() => {});
}

export function wakeEmbedding(organizationId: string): Promise<void> {
  return wake('embedTexts', embeddingWorkflowId(organizationId), { organizationId });
}

export async function dispatch({
  organizationId,
  holds,
  deliveries,
  handoffs = [],
  agentRuns = [],
  origins = {},
}: Work): Promise<void> {
  const starts: (() => Promise<unknown>)[] = [
    ...holds.map(
      (actionId) => () =>
        wake('approvalHold', holdWorkflowId(actionId), { organizationId, actionId }, origins[actionId]),
    ),
    ...deliveries.map((deliveryId) => () => {
      const ref = { organizationId, deliveryId };
      return startDetached('delivery', deliveryWorkflowId(deliveryId), ref, origins[deliveryId]);
    }),
    ...handoffs.map((handoffId) => () => wake('handoff', handoffWorkflowId(handoffId), { organizationId, handoffId })),
    ...agentRuns.map((run) => () => startAgentRun(run)),
  ];
  const atOnce = starts.length > STARTS_AT_ONCE && patched('start-in-batches') ? STARTS_AT_ONCE : starts.length;
  while (starts.length > 0) await Promise.all(starts.splice(0, atOnce).map((start) => start()));
}
