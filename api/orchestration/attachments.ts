import type { Logger } from 'pino';
import { attachmentsWorkflowId, WAKE_SIGNAL } from '../../domain/work.js';
import type { Workflows } from './analyses.js';
import { PATIENCE_MS } from './dispatch.js';

/** Has a worker read the queued files. They are stored already, so the sweep makes up for a start that is lost. */
export async function wakeAttachments(
  { temporal, taskQueue, log }: Workflows & { log: Logger },
  { organizationId }: { organizationId: string },
): Promise<void> {
  await temporal
    .withDeadline(Date.now() + PATIENCE_MS, () =>
      temporal.workflow.signalWithStart('readAttachments', {
        taskQueue,
        workflowId: attachmentsWorkflowId(organizationId),
        signal: WAKE_SIGNAL,
        args: [{ organizationId }],
      }),
    )
    .catch((err: Error) => log.warn({ err }, 'Temporal was not reached. The sweep will have the files read.'));
}
