import { setTimeout as sleep } from 'node:timers/promises';
import type { Servers } from './open.js';
import { findServing, queueAddress } from './serving.js';
import { stopping } from './shutdown.js';
import type { RunningWorker } from './worker.js';

/**
 * Does a command's `work` while some worker runs: that of the home's `cadre start`, or else one of its own,
 * which it also starts if `cadre start` goes away. Rejects if an embedded server dies meanwhile.
 */
export async function withWorker<T>(servers: Servers, work: () => Promise<T>): Promise<T> {
  const finished = new AbortController();

  async function startWhenNeeded(): Promise<RunningWorker> {
    const signal = AbortSignal.any([finished.signal, stopping]);
    while (findServing(servers.settings.home)?.polls === queueAddress(servers)) {
      await sleep(200, undefined, { signal });
    }
    const [{ startWorker }, { createActivities }] = await Promise.all([
      import('./worker.js'),
      import('../../activities/index.js'),
    ]);
    signal.throwIfAborted();
    return startWorker(servers, createActivities(servers));
  }

  const starting = startWhenNeeded();
  try {
    return await Promise.race([work(), servers.lost, starting.then((worker) => worker.failed)]);
  } finally {
    finished.abort();
    await (await starting.catch(() => undefined))?.stop();
  }
}
