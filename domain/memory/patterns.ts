import type { IsoDate } from '../calendar.js';
import type { Metric } from '../results.js';

/** A KPI on one earlier day. */
export interface Point {
  date: IsoDate;
  value: number | null;
  status: string | null;
}

const FEWEST_MOVES = 3;

/** A smaller drift, as a share of where it began, is no trend. */
const LEAST_DRIFT = 0.05;

/** The unbroken line of earlier days with today's rating, the oldest first. */
export function streakOf(history: Point[], { status }: Metric): Point[] {
  return history.slice(history.findLastIndex((point) => point.status !== status) + 1);
}

/** The day since which a KPI has moved one way alone, if it has done so often enough and far enough. */
export function trendStart(history: Point[], { value }: Metric): Point | undefined {
  if (value === null) return undefined;
  let [after, way, moves] = [value, 0, 0];
  let start: Point | undefined;
  for (const point of history.toReversed()) {
    const move = point.value === null ? null : Math.sign(after - point.value);
    if (move === null || move * way < 0) break;
    if (move === 0) continue;
    [after, way, moves, start] = [point.value as number, move, moves + 1, point];
  }
  return moves >= FEWEST_MOVES && Math.abs(value - after) >= Math.abs(after) * LEAST_DRIFT ? start : undefined;
}
