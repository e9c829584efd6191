import { type Client, WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import { openRevision, type RunRequest } from '../../store/runs/open-revision.js';
import { getRevision, type Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import type { dailyAnalysis } from '../../workflows/index.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';

export interface Workflows {
  temporal: Client;
  taskQueue: string;
}

/** Safe to repeat: a revision has one workflow id, which is never used twice. */
async function startAnalysis(
  { temporal, taskQueue }: Workflows,
  { id, organizationId, workflowId, run }: Revision,
): Promise<void> {
  try {
    await temporal.workflow.start<typeof dailyAnalysis>('dailyAnalysis', {
      args: [{ organizationId, employeeId: run.employeeId, runId: run.id, revisionId: id }],
      taskQueue,
      workflowId,
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
    });
  } catch (error) {
    if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
  }
}

/** The request is committed first, so a start that is lost is made up for by the next request or the sweep. */
export async function requestAnalysis(workflows: Workflows, scope: Scope, request: RunRequest): Promise<Revision> {
  const revision = await getRevision(scope, (await openRevision(scope, request)).id);
  if (revision.status === 'queued') await startAnalysis(workflows, revision);
  return revision;
}

/** For a request of the API, which is answered even if Temporal is down: the sweep starts a run that is queued. */
export async function queueAnalysis(starter: Starter, scope: Scope, request: RunRequest): Promise<Revision> {
  const revision = await getRevision(scope, (await openRevision(scope, request)).id);
  if (revision.status === 'queued')
    await starter.temporal
      .withDeadline(Date.now() + PATIENCE_MS, () => startAnalysis(starter, revision))
      .catch((err: Error) => starter.log.warn({ err }, 'Temporal was not reached. The sweep will start this run.'));
  return revision;
}

/** Waits for the workflow, and then reads the outcome from PostgreSQL, which has the reason for a failure. */
export async function awaitAnalysis({ temporal }: Workflows, scope: Scope, revision: Revision): Promise<Revision> {
  if (revision.finishedAt) return revision;
  const failure = await temporal.workflow.result(revision.workflowId).then(
    () => null,
    (error: Error) => error,
  );
  const ended = await getRevision(scope, revision.id);
  if (failure && !ended.finishedAt) throw failure;
  return ended;
}
