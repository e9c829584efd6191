import { erasureWorkflowId } from '../../domain/work.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';

/** For a change that has committed. It stands even if Temporal is down, because the sweep starts the same work. */
export async function startErasure(starter: Starter, organizationId: string): Promise<void> {
  const { temporal, taskQueue, log } = starter;
  const start = (): Promise<unknown> =>
    temporal.workflow.start('eraseOrganization', {
      taskQueue,
      workflowId: erasureWorkflowId(organizationId),
      workflowIdConflictPolicy: 'USE_EXISTING',
      args: [{ organizationId }],
    });
  await temporal
    .withDeadline(Date.now() + PATIENCE_MS, start)
    .catch((err: Error) => log.warn({ err }, 'Temporal was not reached. The sweep will start this work.'));
}
