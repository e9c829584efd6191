export interface Target {
  name: string;
  measured: string;
  met: boolean;
}

export interface Result {
  /** A table, its header first. */
  figures: string[][];
  targets: Target[];
}

/** What each file in `benchmarks/` exports, as `benchmark`. */
export interface Benchmark {
  title: string;
  /** Sizes that take minutes are for `long` alone. */
  run(options: { rounds: number; long: boolean }): Promise<Result>;
}

export async function timed<T>(work: () => T | Promise<T>): Promise<{ ms: number; value: T }> {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(0)} ms`;
}

/** For times in milliseconds, with a target for their 95th percentile. */
export function percentileResult(counted: string, times: number[], limitMs: number): Result {
  const p95 = percentile(times, 0.95);
  return {
    figures: [
      [counted, 'Median', '95th percentile', 'Slowest'],
      [`${times.length}`, milliseconds(median(times)), milliseconds(p95), milliseconds(Math.max(...times))],
    ],
    targets: [
      {
        name: `Within ${milliseconds(limitMs)} at the 95th percentile`,
        measured: milliseconds(p95),
        met: p95 <= limitMs,
      },
    ],
  };
}

export function megabytes(bytes: number): string {
  return Number.isNaN(bytes) ? 'not measured' : `${Math.round(bytes / 1e6)} MB`;
}

export function memoryTarget(peaks: number[]): Target {
  const [peak, limit] = [Math.max(...peaks), 1.5e9];
  return { name: `Peak memory under ${megabytes(limit)}`, measured: megabytes(peak), met: peak < limit };
}
