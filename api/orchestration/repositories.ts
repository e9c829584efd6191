import type { Repository } from '../../store/generated/client.js';
import type { Starter } from './dispatch.js';

/** It was connected, its branch or token was changed, or a verified webhook told of a push to its branch. */
export async function repositoryChanged({ log }: Starter, { id }: Repository): Promise<void> {
  log.debug({ repositoryId: id }, 'A repository has changed.');
}
