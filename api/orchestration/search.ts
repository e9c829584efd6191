import { Fault } from '../../domain/errors.js';
import { embeddingWorkflowId, indexWorkflowId, WAKE_SIGNAL } from '../../domain/work.js';
import { findEmbedder } from '../../store/models/routes.js';
import type { Scope } from '../../store/scope.js';
import type { Understand } from '../../store/search/meaning.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';
import { type Asker, haveDone } from './errands.js';

/** Somebody is waiting, and the words alone will do. */
const SEARCH_PICKUP_SECONDS = 3;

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

/** For a person's search. With no worker to ask the embedding model, it goes by words. */
export function understandingFor(asker: Asker, scope: Scope): Understand {
  return async (text) => {
    if (!(await findEmbedder(scope, asker.settings))) return undefined;
    return haveDone(asker, scope, 'understand', { text }, SEARCH_PICKUP_SECONDS).catch((error: unknown) => {
      if (error instanceof Fault && error.kind === 'unavailable') return undefined;
      throw error;
    });
  };
}
