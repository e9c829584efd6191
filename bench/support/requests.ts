import type { Call, caller } from '../../test/support/api.js';
import { percentile, type Result, timed } from './benchmark.js';

const LIMIT_MS = 50;
const WARM_UP = 5;
const REQUESTS = 60;

export type Request = readonly [name: string, as: ReturnType<typeof caller>, path: string, query?: Call['query']];

/** Each request many times over, one at a time, against the portal's target. */
export async function timeRequests(requests: readonly Request[]): Promise<Result> {
  const figures = [['Request', '95th percentile']];
  let worst = 0;
  for (const [name, as, path, query] of requests) {
    const times: number[] = [];
    for (let request = 0; request < WARM_UP + REQUESTS; request++) {
      const { ms, value } = await timed(() => as(`GET /api/v1/${path}`, { query }));
      if (value.status !== 200) throw new Error(`${name}: ${value.text}`);
      times.push(ms);
    }
    const ms = percentile(times.slice(WARM_UP), 0.95);
    worst = Math.max(worst, ms);
    figures.push([name, `${ms.toFixed(0)} ms`]);
  }
  return {
    figures,
    targets: [{ name: `Each within ${LIMIT_MS} ms`, measured: `${worst.toFixed(0)} ms`, met: worst <= LIMIT_MS }],
  };
}
