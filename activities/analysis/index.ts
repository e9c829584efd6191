import type { RunOutcome } from '../../domain/results.js';
import type { Work } from '../../domain/work.js';
import { findDueWork } from '../../store/actions/due-work.js';
import { asActivity, type RevisionRef } from '../step.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { collect } from './collect.js';
import { failRun, openScheduledRun, storeResults } from './lifecycle.js';
import { consolidateInsight, loadMemory } from './memory.js';
import { reportActivities } from './report.js';
import { routeAutonomy } from './route-autonomy.js';
import { checkEscalations, computeKpis, evaluateScorecard } from './score.js';
import { wakeGate } from './wake-gate.js';

export function analysisActivities(services: Services) {
  const store = asActivity(services, 'storeResults', storeResults);
  const consolidate = asActivity(services, 'consolidateInsight', consolidateInsight);
  const workOf = (ref: RevisionRef): Promise<Work> =>
    findDueWork(scopeOf(services, ref), { employeeId: ref.employeeId });

  return {
    loadMemory: asActivity(services, 'loadMemory', loadMemory),
    collect: asActivity(services, 'collect', (scope, revision) => collect(scope, revision, services.settings)),
    computeKpis: asActivity(services, 'computeKpis', computeKpis),
    evaluateScorecard: asActivity(services, 'evaluateScorecard', evaluateScorecard),
    checkEscalations: asActivity(services, 'checkEscalations', checkEscalations),
    wakeGate: asActivity(services, 'wakeGate', wakeGate),
    routeAutonomy: asActivity(services, 'routeAutonomy', routeAutonomy),
    ...reportActivities(services),
    consolidateInsight: (ref: RevisionRef): Promise<boolean> => consolidate(ref, services, ref),

    async storeResults(ref: RevisionRef, outcome: Exclude<RunOutcome, 'failed'>): Promise<Work> {
      await store(ref, outcome);
      return supervise(services, () => workOf(ref));
    },
    failRun: (ref: RevisionRef): Promise<Work> =>
      supervise(services, async () => {
        await failRun(scopeOf(services, ref), ref.revisionId);
        return workOf(ref);
      }),
    openScheduledRun: (
      owner: Pick<RevisionRef, 'organizationId' | 'employeeId'>,
      scheduledAtMs: number,
    ): Promise<RevisionRef | null> =>
      supervise(services, () => openScheduledRun(scopeOf(services, owner), owner.employeeId, scheduledAtMs)),
  };
}
