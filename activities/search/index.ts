import type { RepositoryRef } from '../../domain/work.js';
import { embedderOf } from '../../integrations/models/embedder.js';
import { activityPulse, type Services, scopeOf, supervise } from '../supervise.js';
import { embedNext } from './embed-next.js';
import { indexFiles } from './index-files.js';

export function searchActivities(services: Services) {
  const { settings } = services;
  return {
    indexFiles: (ref: RepositoryRef): Promise<boolean> =>
      supervise(services, () => indexFiles(scopeOf(services, ref), settings, ref.repositoryId, activityPulse().signal)),
    embedNext: (ref: { organizationId: string }, after: string): Promise<string | null> =>
      supervise(services, () => embedNext(scopeOf(services, ref), embedderOf(settings, activityPulse().signal), after)),
  };
}
