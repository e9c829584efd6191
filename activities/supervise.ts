import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import { msToNumber } from '@temporalio/common';
import type { Logger } from 'pino';
import { Fault } from '../domain/errors.js';
import type { Keyring } from '../domain/keyring.js';
import { SourceFailure } from '../domain/sources.js';
import type { Settings } from '../settings.js';
import { type Database, isAnswering } from '../store/database.js';
import type { Scope } from '../store/scope.js';

const HEARTBEAT_MS = 3000;
const PROBE_EVERY_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;

export interface Services {
  db: Database;
  databaseUrl: string;
  keyring: Keyring;
  settings: Settings;
  log: Logger;
}

/** The employee is the actor in its own run. Holds, deliveries and the sweep are the system's. */
export function scopeOf(
  { db, keyring }: Services,
  { organizationId, employeeId }: { organizationId: string; employeeId?: string },
): Scope {
  return { db, keyring, organizationId, actor: employeeId ? { type: 'employee', employeeId } : { type: 'system' } };
}

/** What ties a source's context to the activity that reads it. */
export function activityPulse(): { heartbeat(): void; signal: AbortSignal } {
  const context = Context.current();
  return { heartbeat: () => context.heartbeat(), signal: context.cancellationSignal };
}

/** Waits for as long as PostgreSQL does not answer, so that an outage uses one attempt and not all. True if it waited. */
async function outlastOutage(db: Database, context: Context): Promise<boolean> {
  if (await isAnswering(db)) return false;
  do await context.sleep(PROBE_EVERY_MS);
  while (!(await isAnswering(db)));
  return true;
}

/** The policy's waits without its ceiling, which is low for the sake of attempts whose worker has died. */
export function backoffMs(longestMs = LONGEST_BACKOFF_MS): number {
  const { attempt, retryPolicy } = Context.current().info;
  const { initialInterval = 1000, backoffCoefficient = 2 } = retryPolicy ?? {};
  return Math.round(Math.min(msToNumber(initialInterval) * backoffCoefficient ** (attempt - 1), longestMs));
}

/** Heartbeats while `work` runs. An error's text may quote the data, so only its kind goes into the history. */
export async function supervise<T>({ db, log }: Services, work: () => Promise<T>): Promise<T> {
  const context = Context.current();
  const beating = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work();
  } catch (error) {
    if (error instanceof CancelledFailure || error instanceof ApplicationFailure) throw error;
    const { activityType, workflowExecution, attempt } = context.info;
    const type = error instanceof Fault ? error.kind : 'unexpected';
    const cause = type === 'unexpected' ? { err: error } : {};
    log.warn(
      { activityType, workflowId: workflowExecution?.workflowId, attempt, type, ...cause },
      'An activity failed',
    );
    const nonRetryable = type !== 'unexpected' && type !== 'unavailable';
    const askedMs = error instanceof SourceFailure ? error.retryAfterMs : undefined;
    const waited = type === 'unexpected' && (await outlastOutage(db, context));
    const nextRetryDelay = waited ? undefined : (askedMs ?? backoffMs());
    const message = `${activityType} failed. The portal says why.`;
    throw ApplicationFailure.create({ message, type, nonRetryable, nextRetryDelay });
  } finally {
    clearInterval(beating);
  }
}
