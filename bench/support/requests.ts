import getPort from 'get-port';
import { type Call, caller } from '../../test/support/api.js';
import { spawnCadre } from '../../test/support/command.js';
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

/** Each against the portal's target, as answered by a `cadre api` that is started on the home. */
export async function timeRequests(home: string, requests: readonly Request[]): Promise<Result> {
  const port = await getPort({ host: '127.0.0.1' });
  const api = spawnCadre(['api'], { env: { CADRE_HOME: home, PORT: `${port}` } });
  const figures = [['Request', '95th percentile']];
  let worst = 0;
  try {
    await api.waitFor(/is running/);
    for (const [name, { headers }, path, query] of requests) {
      const ms = await timeRequest([name, caller(`http://127.0.0.1:${port}`, headers), path, query]);
      worst = Math.max(worst, ms);
      figures.push([name, milliseconds(ms)]);
    }
  } finally {
    await api.stop();
  }
  const name = `Each within ${milliseconds(REQUEST_LIMIT_MS)}`;
  return { figures, targets: [{ name, measured: milliseconds(worst), met: worst <= REQUEST_LIMIT_MS }] };
}
