import type { Call, caller } from '../../test/support/api.js';
import { milliseconds, percentile, type Result, timed } from './benchmark.js';

export const REQUEST_LIMIT_MS = 50;
const WARM_UP = 5;
const REQUESTS = 60;

export type Request = readonly [name: string, as: ReturnType<typeof caller>, path: string, query?: Call['query']];

/** The 95th percentile of a request that is made many times over, one at a time. */
export async function timeRequest([name, as, path, query]: Request): Promise<number> {
  const times: number[] = [];
  for (let request = 0; request < WARM_UP + REQUESTS; request++) {
    const { ms, value } = await timed(() => as(`GET /api/v1/${path}`, { query }));
    if (value.status !== 200) throw new Error(`${name}: ${value.text}`);
    times.push(ms);
  }
  return percentile(times.slice(WARM_UP), 0.95);
}

/** Each against the portal's target. */
export async function timeRequests(requests: readonly Request[]): Promise<Result> {
  const figures = [['Request', '95th percentile']];
  let worst = 0;
  for (const request of requests) {
    const ms = await timeRequest(request);
    worst = Math.max(worst, ms);
    figures.push([request[0], milliseconds(ms)]);
  }
  const name = `Each within ${milliseconds(REQUEST_LIMIT_MS)}`;
  return { figures, targets: [{ name, measured: milliseconds(worst), met: worst <= REQUEST_LIMIT_MS }] };
}
