import type { IsoDate } from './calendar.js';
import { Fault } from './errors.js';
import type { OrganizationSettings } from './organization-settings.js';

/** A connection, as one employee reads it. It holds no secret, so a revision can pin it. */
export interface Source {
  name: string;
  type: string;
  config: unknown;
  /** What that employee may read of it. Without one, the adapter's defaults apply. */
  scope?: unknown;
}

/**
 * - `dead`: the credential is no longer accepted. Nothing is tried until someone reconnects.
 * - `passing`: the service is down or busy, so a later attempt may work.
 * - `refused`: asking again would give the same answer.
 */
export type FailureKind = 'dead' | 'passing' | 'refused';

/** Why a service could not be read. People see the message, so it never quotes a reply's body or an address's query. */
export class SourceFailure extends Fault {
  constructor(
    readonly failure: FailureKind,
    message: string,
    /** How long the service asked to be left alone. */
    readonly retryAfterMs?: number,
  ) {
    super(failure === 'passing' ? 'unavailable' : 'invalid', message, { details: { retryAfterMs } });
  }
}

export interface SourceOutcome {
  status: 'ok' | FailureKind;
  message: string;
  /** Everything in the scope was read. */
  synced?: boolean;
}

/** What is kept of a live connection between reads, and shared by all workers. */
export interface SourceLink {
  /** A dead credential is a `SourceFailure`. */
  openSecret(): Promise<unknown>;
  /** One caller at a time: `renew` gets the secret as it is stored now, and its result is stored before the next's turn. */
  renewSecret(renew: (stored: unknown) => Promise<unknown>): Promise<unknown>;
  loadState(): Promise<unknown>;
  saveState(state: unknown): Promise<void>;
  /** Books `costMs` of a limit that lets `creditMs` be used in a burst. Gives the milliseconds to wait. */
  pace(limit: string, costMs: number, creditMs: number): Promise<number>;
  /** Makes `pace(PAUSE, 0, 0)` hold everybody back. False where no pace is kept. */
  pause(ms: number): Promise<boolean>;
  report(outcome: SourceOutcome): Promise<void>;
}

export const PAUSE = 'pause';

/** What an adapter is handed. It never reaches the database itself. */
export interface SourceContext {
  /** The run's date in the organization's time zone. */
  date: IsoDate;
  settings: OrganizationSettings;
  /** The bytes of an uploaded file. */
  readUpload(hash: string): Promise<Uint8Array>;
  /** To be called, and the event loop yielded, at least every few seconds of long work. */
  heartbeat(): void;
  /** Aborted when the activity is cancelled or out of time. */
  signal: AbortSignal;
  link: SourceLink;
}
