import { embeddingWorkflowId, indexWorkflowId, WAKE_SIGNAL } from '../../domain/work.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';

async function wake<Ref extends { organizationId: string }>(
  { temporal, taskQueue, log }: Starter,
  type: string,
  workflowId: string,
  ref: Ref,
): Promise<void> {
  const options = { taskQueue, workflowId, signal: WAKE_SIGNAL, args: [ref] };
  await temporal
    .withDeadline(Date.now() + PATIENCE_MS, () => temporal.workflow.signalWithStart(type, options))
    .catch((err: Error) => log.warn({ err }, 'Temporal was not reached. The sweep will bring the search up to date.'));
}

export function startIndexing(starter: Starter, organizationId: string, repositoryId: string): Promise<void> {
  return wake(starter, 'indexRepository', indexWorkflowId(repositoryId), { organizationId, repositoryId });
}

export function startEmbedding(starter: Starter, { organizationId }: { organizationId: string }): Promise<void> {
  return wake(starter, 'embedTexts', embeddingWorkflowId(organizationId), { organizationId });
}
