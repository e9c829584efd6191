const GROWTH = 3;
const LONGEST_BACKOFF_MS = 1_800_000;
const LONGEST_WAIT_MS = 86_400_000;

/** The wait after a failed attempt, counted from 1. `chance` is in [0, 1): its jitter only ever adds to what a provider asked. */
export function retryDelayMs(attempt: number, firstMs: number, chance: number, askedMs = 0): number {
  const backoff = Math.min(firstMs * GROWTH ** (attempt - 1), LONGEST_BACKOFF_MS);
  const jitter = (backoff * chance) / 2;
  return Math.max(1, Math.round(Math.max(backoff / 2, Math.min(askedMs, LONGEST_WAIT_MS)) + jitter));
}
