import { collect } from './analysis/collect.js';
import { failRun, openScheduledRun, storeResults } from './analysis/lifecycle.js';
import { consolidateInsight, loadMemory } from './analysis/memory.js';
import { generateReport, groundingGate } from './analysis/report.js';
import { checkEscalations, computeKpis, evaluateScorecard, routeAutonomy } from './analysis/score.js';
import { wakeGate } from './analysis/wake-gate.js';
import { asActivity, type RevisionRef, type Services, scopeOf, supervise } from './step.js';

export type Activities = ReturnType<typeof createActivities>;
export type { RevisionRef };

export function createActivities(services: Services) {
  return {
    loadMemory: asActivity(services, 'loadMemory', loadMemory),
    collect: asActivity(services, 'collect', collect),
    computeKpis: asActivity(services, 'computeKpis', computeKpis),
    evaluateScorecard: asActivity(services, 'evaluateScorecard', evaluateScorecard),
    checkEscalations: asActivity(services, 'checkEscalations', checkEscalations),
    wakeGate: asActivity(services, 'wakeGate', wakeGate),
    routeAutonomy: asActivity(services, 'routeAutonomy', routeAutonomy),
    generateReport: asActivity(services, 'generateReport', generateReport),
    groundingGate: asActivity(services, 'groundingGate', groundingGate),
    consolidateInsight: asActivity(services, 'consolidateInsight', consolidateInsight),
    storeResults: asActivity(services, 'storeResults', storeResults),

    openScheduledRun: (
      owner: Pick<RevisionRef, 'organizationId' | 'employeeId'>,
      scheduledAtMs: number,
    ): Promise<RevisionRef | null> =>
      supervise(services, () => openScheduledRun(scopeOf(services, owner), owner.employeeId, scheduledAtMs)),
    failRun: (ref: RevisionRef): Promise<void> =>
      supervise(services, () => failRun(scopeOf(services, ref), ref.revisionId)),
  };
}
