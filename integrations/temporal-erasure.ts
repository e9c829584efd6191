import { type Client, isGrpcServiceError } from '@temporalio/client';

const GRPC_NOT_FOUND = 5;

/**
 * Has Temporal end and delete every workflow of an organization, but for the one that erases it. Gives how many it
 * found. Temporal deletes in the background, so the same ones may be found again for a while.
 */
export async function deleteWorkflows(temporal: Client, organizationId: string, signal: AbortSignal): Promise<number> {
  const { namespace } = temporal.options;
  const query = `OrganizationId = '${organizationId}' AND WorkflowType != 'eraseOrganization'`;
  let found = 0;
  for await (const { workflowId, runId, status } of temporal.workflow.list({ query })) {
    signal.throwIfAborted();
    found += 1;
    const workflowExecution = { workflowId, runId };
    const ignoreGone = (error: unknown): void => {
      if (!isGrpcServiceError(error) || error.code !== GRPC_NOT_FOUND) throw error;
    };
    if (status.name === 'RUNNING')
      await temporal.workflowService.terminateWorkflowExecution({ namespace, workflowExecution }).catch(ignoreGone);
    await temporal.workflowService.deleteWorkflowExecution({ namespace, workflowExecution }).catch(ignoreGone);
  }
  return found;
}
