import type { Logger } from 'pino';
import { deliveryWorkflowId, holdWorkflowId, WAKE_SIGNAL } from '../../domain/work.js';
import { findDueWork } from '../../store/actions/due-work.js';
import type { Reader } from '../../store/scope.js';
import { searchAttributes } from '../../workflows/policies.js';
import type { Workflows } from './analyses.js';

/** How long a request waits for Temporal, once its change has committed. */
export const PATIENCE_MS = 3000;

/**
 * Wakes the holds and starts the deliveries that a committed change has made due. The change stands even if Temporal
 * is down, because the sweep starts the same work.
 */
export async function dispatchDue(
  { temporal, taskQueue, log }: Workflows & { log: Logger },
  reader: Reader,
  actionId?: string,
): Promise<void> {
  const { organizationId, holds, deliveries } = await findDueWork(reader, { id: actionId });
  const common = { taskQueue, typedSearchAttributes: [{ key: searchAttributes.organization, value: organizationId }] };
  const start = (): Promise<unknown> =>
    Promise.all([
      ...deliveries.map((deliveryId) =>
        temporal.workflow.signalWithStart('delivery', {
          ...common,
          workflowId: deliveryWorkflowId(deliveryId),
          signal: WAKE_SIGNAL,
          args: [{ organizationId, deliveryId }],
        }),
      ),
      ...holds.map((id) =>
        temporal.workflow.signalWithStart('approvalHold', {
          ...common,
          workflowId: holdWorkflowId(id),
          signal: WAKE_SIGNAL,
          args: [{ organizationId, actionId: id }],
        }),
      ),
    ]);
  await temporal
    .withDeadline(Date.now() + PATIENCE_MS, start)
    .catch((err: Error) => log.warn({ err }, 'Temporal was not reached. The sweep will start this work.'));
}
