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

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}
