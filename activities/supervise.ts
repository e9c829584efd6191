import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import type { Logger } from 'pino';
import { Fault } from '../domain/errors.js';
import type { Keyring } from '../domain/keyring.js';
import { SourceFailure } from '../domain/sources.js';
import type { Settings } from '../settings.js';
import type { Database } from '../store/database.js';
import type { Scope } from '../store/scope.js';

const HEARTBEAT_MS = 3000;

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

/** Heartbeats while `work` runs. An error's text may quote the data, so only its kind goes into the history. */
export async function supervise<T>({ log }: Services, work: () => Promise<T>): Promise<T> {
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
    const nextRetryDelay = error instanceof SourceFailure ? error.retryAfterMs : undefined;
    const message = `${activityType} failed. The portal says why.`;
    throw ApplicationFailure.create({ message, type, nonRetryable, nextRetryDelay });
  } finally {
    clearInterval(beating);
  }
}
