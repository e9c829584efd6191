import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import type { Logger } from 'pino';
import { Fault } from '../domain/errors.js';
import type { Keyring } from '../domain/keyring.js';
import type { AnalysisStep } from '../domain/results.js';
import type { Database } from '../store/database.js';
import { getRevision, type Revision } from '../store/runs/revisions.js';
import { beginStep, endStep } from '../store/runs/steps.js';
import type { Scope } from '../store/scope.js';

const HEARTBEAT_MS = 3000;

export interface Services {
  db: Database;
  keyring: Keyring;
  log: Logger;
}

/** All that a workflow knows of a run. Everything else stays in PostgreSQL. */
export interface RevisionRef {
  organizationId: string;
  employeeId: string;
  runId: string;
  revisionId: string;
}

/** What a step did, in words; a gate also says whether the run goes on. */
export type StepResult = string | { outcome: string; proceed: boolean };

export type Step<Args extends unknown[] = []> = (
  scope: Scope,
  revision: Revision,
  ...args: Args
) => Promise<StepResult>;

export function scopeOf(
  { db, keyring }: Services,
  { organizationId, employeeId }: Omit<RevisionRef, 'runId' | 'revisionId'>,
): Scope {
  return { db, keyring, organizationId, actor: { type: 'employee', employeeId } };
}

/** Heartbeats while `work` runs. An error's text may quote the data, so only its kind goes into the history. */
export async function supervise<T>({ log }: Services, work: () => Promise<T>): Promise<T> {
  const context = Context.current();
  const beating = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work();
  } catch (error) {
    if (error instanceof CancelledFailure) throw error;
    const { activityType, workflowExecution, attempt } = context.info;
    const type = error instanceof Fault ? error.kind : 'unexpected';
    log.warn(
      {
        activityType,
        workflowId: workflowExecution?.workflowId,
        attempt,
        type,
        ...(type === 'unexpected' && { err: error }),
      },
      'An activity failed',
    );
    const nonRetryable = type !== 'unexpected' && type !== 'unavailable';
    throw ApplicationFailure.create({
      message: `${activityType} failed. Cadre's page for the run says why.`,
      type,
      nonRetryable,
    });
  } finally {
    clearInterval(beating);
  }
}

/** Makes a step an activity that records its time and outcome, and does its work once. */
export function asActivity<Args extends unknown[]>(
  services: Services,
  name: AnalysisStep,
  step: Step<Args>,
): (ref: RevisionRef, ...args: Args) => Promise<boolean> {
  return (ref, ...args) =>
    supervise(services, async () => {
      const scope = scopeOf(services, ref);
      const [done, revision] = await Promise.all([
        beginStep(scope, ref.revisionId, name),
        getRevision(scope, ref.revisionId),
      ]);
      if (done) return done.proceed;
      try {
        const result = await step(scope, revision, ...args);
        const { outcome, proceed } = typeof result === 'string' ? { outcome: result, proceed: true } : result;
        await endStep(scope, ref.revisionId, name, outcome, proceed);
        return proceed;
      } catch (error) {
        const why =
          error instanceof Fault
            ? error.message
            : `Something went wrong inside Cadre (${(error as Error).name}). Its log has the details.`;
        await endStep(scope, ref.revisionId, name, why);
        throw error;
      }
    });
}
