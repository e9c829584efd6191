import type { EmployeeConfig } from '../employee/config.js';
import type { Assignment } from '../models/routing.js';

export const LIMITS = {
  /** Up to the employee's latest analysis, and for tasks up to today. */
  days: 31,
  tasks: 50,
  /** Of those whose prompt or model differs, the latest that a model writes again, once on each side. */
  rewritten: 3,
  /** A rehearsal's own limit, which takes in its second try and any fallback. */
  callsPerDraft: 6,
  /** Ratings and flags, of one day and of the summary. */
  listed: 100,
  /** Shown for one day. */
  drafts: 20,
  /** For one employee: under way at once, and kept. */
  open: 3,
  kept: 10,
};

export const SIDES = ['before', 'after'] as const;
export type SideName = (typeof SIDES)[number];

/** `before` is what is in force, and `after` what is proposed. */
export type Both<T> = Record<SideName, T>;

export interface Side {
  config: EmployeeConfig;
  models: Assignment;
}

export interface ReplayRef {
  organizationId: string;
  replayId: string;
}

export function onBoth<T>(make: (side: SideName) => T): Both<T> {
  return { before: make('before'), after: make('after') };
}

export function replayWorkflowId(replayId: string): string {
  return `replay/${replayId}`;
}

/** Long enough for every draft from a model on a CPU. */
export const REPLAY_TIMEOUT_MS = 6 * 3_600_000;

export const CUT_OFF = 'The replay did not finish: it was cancelled, or its worker kept stopping. Try again.';
