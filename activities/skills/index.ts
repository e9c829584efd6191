import type { EvaluationRef } from '../../domain/work.js';
import { advanceTesting } from '../../store/skills/testing.js';
import { activityPulse, type Services, scopeOf, supervise } from '../supervise.js';
import { readRepository } from './read-repository.js';

export function skillActivities(services: Services) {
  return {
    projectSkills: (ref: { organizationId: string }): Promise<void> =>
      supervise(services, () => readRepository(scopeOf(services, ref), services.settings, activityPulse().signal)),
    advanceSkills: (ref: { organizationId: string }): Promise<EvaluationRef | null> =>
      supervise(services, () => advanceTesting(scopeOf(services, ref))),
  };
}
