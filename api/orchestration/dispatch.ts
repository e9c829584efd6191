import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import type { Logger } from 'pino';
import {
  agentWorkflowId,
  deliveryWorkflowId,
  handoffWorkflowId,
  holdWorkflowId,
  type RevisionRef,
  WAKE_SIGNAL,
  type Work,
} from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { eventsAround, findDueWork } from '../../store/actions/due-work.js';
import { findBoardWork } from '../../store/board/due.js';
import type { Reader } from '../../store/scope.js';
import type { agentRun } from '../../workflows/index.js';
import { searchableBy } from '../../workflows/search.js';
import type { Workflows } from './analyses.js';

/** How long a request waits for Temporal, once its change has committed. */
export const PATIENCE_MS = 3000;

export type Starter = Workflows & { log: Logger };

async function startAgentRun({ temporal, taskQueue }: Workflows, run: RevisionRef): Promise<void> {
  await temporal.workflow
    .start<typeof agentRun>('agentRun', {
      args: [run],
      taskQueue,
      workflowId: agentWorkflowId(run.revisionId),
    })
    .catch((error: unknown) => {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    });
}

/** Starts or wakes work that has committed. It stands even if Temporal is down, because the sweep starts the same work. */
export async function dispatch(starter: Starter, work: Pick<Work, 'organizationId'> & Partial<Work>): Promise<void> {
  const { temporal, taskQueue, log } = starter;
  const { organizationId, holds = [], deliveries = [], handoffs = [], agentRuns = [], origins = {} } = work;
  const wake = (type: string, workflowId: string, ref: object, origin?: object): Promise<unknown> =>
    temporal.workflow.signalWithStart(type, {
      taskQueue,
      workflowId,
      typedSearchAttributes: searchableBy({ organizationId, ...origin }),
      signal: WAKE_SIGNAL,
      args: [{ organizationId, ...ref }],
    });
  const start = (): Promise<unknown> =>
    Promise.all([
      ...deliveries.map((deliveryId) =>
        wake('delivery', deliveryWorkflowId(deliveryId), { deliveryId }, origins[deliveryId]),
      ),
      ...holds.map((actionId) => wake('approvalHold', holdWorkflowId(actionId), { actionId }, origins[actionId])),
      ...handoffs.map((handoffId) => wake('handoff', handoffWorkflowId(handoffId), { handoffId })),
      ...agentRuns.map((run) => startAgentRun(starter, run)),
    ]);
  await temporal
    .withDeadline(Date.now() + PATIENCE_MS, start)
    .catch((err: Error) => log.warn({ err }, 'Temporal was not reached. The sweep will start this work.'));
}

/** All that a change may have made due: of one action, or else of the whole organization and its boards. */
export async function dispatchDue(
  starter: Starter & { settings: Settings },
  reader: Reader,
  actionId?: string,
): Promise<void> {
  const [work, board] = await Promise.all([
    findDueWork(reader, { id: actionId }, actionId ? eventsAround(actionId) : {}),
    actionId ? {} : findBoardWork(reader, starter.settings),
  ]);
  await dispatch(starter, { ...work, ...board });
}
