import type { Repository } from '../../store/generated/client.js';
import type { Starter } from './dispatch.js';
import { startIndexing } from './search.js';

/** It was connected, its branch or token was changed, or a verified webhook told of a push to its branch. */
export async function repositoryChanged(starter: Starter, { organizationId, id }: Repository): Promise<void> {
  await startIndexing(starter, organizationId, id);
}
