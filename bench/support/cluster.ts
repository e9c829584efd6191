import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { openServers, type Servers } from '../../cli/servers/open.js';
import { readSettings } from '../../settings.js';
import { spawnCadre } from '../../test/support/command.js';
import { peakBytes, withScratchFolder } from './running-cadre.js';

export const WORKER_COUNTS = [1, 2];
export const PATIENCE_MS = 20 * 60_000;

export interface Cluster {
  servers: Servers;
  url: string;
  /** The most memory that any one worker has held. */
  peakBytes(): number;
}

/** Does `work` while one `cadre api` and some `cadre worker` processes serve a new home. */
export function withCluster<T>(workerCount: number, work: (cluster: Cluster) => Promise<T>): Promise<T> {
  return withScratchFolder(async (home) => {
    const port = await getPort({ host: '127.0.0.1' });
    const env = { CADRE_HOME: home, PORT: `${port}` };
    const servers = await openServers(readSettings({ ...env, PATH: process.env.PATH, PORT: '0' }));
    const api = spawnCadre(['api'], { env });
    const workers = Array.from({ length: workerCount }, () => spawnCadre(['worker'], { env }));
    const processes = [api, ...workers];
    try {
      await Promise.all(processes.map((each) => each.waitFor(/is running/)));
      const peak = (): number => Math.max(...workers.map(({ pid }) => peakBytes(pid)));
      return await work({ servers, url: `http://127.0.0.1:${port}`, peakBytes: peak });
    } finally {
      await Promise.all(processes.map((each) => each.stop()));
      await servers.close();
    }
  });
}

/** For work that takes minutes, so it asks seldom. */
export async function waitUntil(isDone: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error('The work did not end.');
    await sleep(500);
  }
}

/** A table of figures with a column for each of `WORKER_COUNTS`. */
export function byWorkers<Sample>(
  heading: string,
  samples: Sample[],
  rows: [name: string, figure: (sample: Sample) => string][],
): string[][] {
  return [[heading, 'One worker', 'Two workers'], ...rows.map(([name, figure]) => [name, ...samples.map(figure)])];
}
