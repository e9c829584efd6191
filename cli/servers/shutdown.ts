import { constants } from 'node:os';
import type { Settings } from '../../settings.js';

type Close = () => Promise<void>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const PATIENCE_MS = 20_000;

/** Somebody is waiting at the terminal, and Temporal retries whatever is cut off. */
const DRAIN_SECONDS = 3;
/** For `cadre api` and `cadre worker`. It fits in the 30 seconds that supervisors commonly allow. */
export const SERVICE_DRAIN_SECONDS = 20;

/** Each with the time that it may take on top of PATIENCE_MS. */
const open = new Map<Close, number>();
const controller = new AbortController();
let signalsAreNormal = false;

/** Aborted once a signal has asked the process to stop. Errors after that come from the stop, and need no report. */
export const stopping: AbortSignal = controller.signal;

/** For a server, being stopped is the normal end, so the exit status becomes 0. */
export function treatSignalsAsSuccess(): void {
  signalsAreNormal = true;
}

export function isServer(): boolean {
  return signalsAreNormal;
}

export function drainMsOf({ drainSeconds = DRAIN_SECONDS }: Settings): number {
  return drainSeconds * 1000;
}

/**
 * Runs `close` on Ctrl-C, SIGTERM or SIGHUP, newest first, and then exits.
 * Returns a function that closes sooner. Either way `close` runs once.
 */
export function closeOnSignal(close: Close, drainMs = 0): Close {
  let closing: Promise<void> | undefined;
  function closeOnce(): Promise<void> {
    closing ??= close().finally(() => {
      open.delete(closeOnce);
      if (open.size === 0 && !stopping.aborted) for (const signal of SIGNALS) process.off(signal, stop);
    });
    return closing;
  }
  if (open.size === 0) for (const signal of SIGNALS) process.on(signal, stop);
  open.set(closeOnce, drainMs);
  return closeOnce;
}

/** Closes everything that is open, newest first. One that fails does not hold up the rest. */
export async function closeAll(): Promise<void> {
  for (let close = [...open.keys()].at(-1); close; close = [...open.keys()].at(-1)) {
    await close().catch((error: Error) => console.error(`While stopping: ${error.message}`));
  }
}

async function stop(signal: NodeJS.Signals): Promise<void> {
  if (stopping.aborted) return; // Under npm, one Ctrl-C arrives twice.
  controller.abort();
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {}); // The terminal may be gone.
  const patienceMs = [...open.values()].reduce((sum, drainMs) => sum + drainMs, PATIENCE_MS);
  setTimeout(() => process.exit(1), patienceMs);
  await closeAll();
  process.exit(signalsAreNormal ? 0 : 128 + constants.signals[signal]);
}
