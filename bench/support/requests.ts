import getPort from 'get-port';
import { type Call, caller } from '../../test/support/api.js';
import { spawnCadre } from '../../test/support/command.js';
import { median, milliseconds, percentile, type Result, timed } from './benchmark.js';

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

/** Each against the portal's target, as answered by a `cadre api` that is started on the home. A round asks for them all. */
export async function timeRequests(home: string, rounds: number, requests: readonly Request[]): Promise<Result> {
  const port = await getPort({ host: '127.0.0.1' });
  const api = spawnCadre(['api'], { env: { CADRE_HOME: home, PORT: `${port}` } });
  const samples = requests.map((): number[] => []);
  try {
    await api.waitFor(/is running/);
    for (let round = 0; round < rounds; round++)
      for (const [index, [name, { headers }, path, query]] of requests.entries())
        samples[index].push(await timeRequest([name, caller(`http://127.0.0.1:${port}`, headers), path, query]));
  } finally {
    await api.stop();
  }
  const worst = Math.max(...samples.map(median));
  const figures = [
    ['Request', '95th percentile', 'Slowest round'],
    ...samples.map((times, index) => [
      requests[index][0],
      milliseconds(median(times)),
      milliseconds(Math.max(...times)),
    ]),
  ];
  const name = `Each within ${milliseconds(REQUEST_LIMIT_MS)}`;
  return { figures, targets: [{ name, measured: milliseconds(worst), met: worst <= REQUEST_LIMIT_MS }] };
}
