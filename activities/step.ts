import { ApplicationFailure } from '@temporalio/activity';
import { Fault } from '../domain/errors.js';
import type { StepName } from '../domain/results.js';
import type { RevisionRef } from '../domain/work.js';
import { getRevision, type Revision } from '../store/runs/revisions.js';
import { beginStep, endStep } from '../store/runs/steps.js';
import { refuseFor, whyStopped } from '../store/runs/stopped.js';
import type { Scope } from '../store/scope.js';
import { type Services, scopeOf, supervise } from './supervise.js';

export type { RevisionRef };

/** What a step did, in words; a gate also says whether the run goes on. */
export type StepResult = string | { outcome: string; proceed: boolean };

export type Step<Args extends unknown[] = []> = (
  scope: Scope,
  revision: Revision,
  ...args: Args
) => Promise<StepResult>;

/** Makes a step an activity that records its time and outcome, and does its work once. */
export function asActivity<Args extends unknown[]>(
  services: Services,
  name: StepName,
  step: Step<Args>,
): (ref: RevisionRef, ...args: Args) => Promise<boolean> {
  return (ref, ...args) =>
    supervise(services, async () => {
      const scope = scopeOf(services, ref);
      const [done, revision, stopped] = await Promise.all([
        beginStep(scope, ref.revisionId, name),
        getRevision(scope, ref.revisionId),
        whyStopped(scope, ref.revisionId),
      ]);
      if (done) return done.proceed;
      try {
        refuseFor(stopped);
        const result = await step(scope, revision, ...args);
        const { outcome, proceed } = typeof result === 'string' ? { outcome: result, proceed: true } : result;
        await endStep(scope, ref.revisionId, name, outcome, proceed);
        return proceed;
      } catch (error) {
        const why =
          error instanceof Fault || error instanceof ApplicationFailure
            ? error.message
            : `Something went wrong inside Cadre (${(error as Error).name}). Its log has the details.`;
        await endStep(scope, ref.revisionId, name, why);
        throw error;
      }
    });
}
