import { constants } from 'node:os';

type Close = () => Promise<void>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const PATIENCE_MS = 20_000;

const open = new Set<Close>();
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

/**
 * Runs `close` on Ctrl-C, SIGTERM or SIGHUP, newest first, and then exits.
 * Returns a function that closes sooner. Either way `close` runs once.
 */
export function closeOnSignal(close: Close): Close {
  let closing: Promise<void> | undefined;
  function closeOnce(): Promise<void> {
    closing ??= close().finally(() => {
      open.delete(closeOnce);
      if (open.size === 0 && !stopping.aborted) for (const signal of SIGNALS) process.off(signal, stop);
    });
    return closing;
  }
  if (open.size === 0) for (const signal of SIGNALS) process.on(signal, stop);
  open.add(closeOnce);
  return closeOnce;
}

/** Closes everything that is open, newest first. One that fails does not hold up the rest. */
export async function closeAll(): Promise<void> {
  for (let close = [...open].at(-1); close; close = [...open].at(-1)) {
    await close().catch((error: Error) => console.error(`While stopping: ${error.message}`));
  }
}

async function stop(signal: NodeJS.Signals): Promise<void> {
  if (stopping.aborted) return; // Under npm, one Ctrl-C arrives twice.
  controller.abort();
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {}); // The terminal may be gone.
  setTimeout(() => process.exit(1), PATIENCE_MS);
  await closeAll();
  process.exit(signalsAreNormal ? 0 : 128 + constants.signals[signal]);
}
