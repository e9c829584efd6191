import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, isAnswering } from '../../store/database.js';
import { listOrganizations } from '../../store/organizations.js';
import type { Reader } from '../../store/scope.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';
import { startSweeping, syncSchedules } from './schedules.js';

/** With its deadline, less than a request's patience, so that no outage which fails a request goes unnoticed. */
const PROBE_EVERY_MS = 1000;

const SYNC_AGAIN_MS = 10_000;

/** The connections on which Schedules were left unset. That may happen with no outage, where Temporal is only slow. */
const unsettled = new WeakSet<Starter['temporal']>();

type Servers = Starter & { db: Database };

function probe({ temporal }: Starter): Promise<unknown> {
  return temporal.withDeadline(Date.now() + PROBE_EVERY_MS, () => temporal.workflowService.getSystemInfo({}));
}

/** Repeats `work`, which must bear that, for as long as it fails while PostgreSQL or Temporal is down. */
export async function despiteOutages(servers: Servers, work: () => Promise<void>, stop: AbortSignal): Promise<void> {
  for (let wereUp = false; ; ) {
    try {
      return await work();
    } catch (err) {
      const up = await Promise.all([isAnswering(servers.db), probe(servers).then(Boolean, () => false)]);
      // Not the first time, since the server may have come back between the failure and this look.
      if (wereUp && up.every(Boolean)) throw err;
      wereUp = up.every(Boolean);
      servers.log.warn({ err }, 'A server seems to have gone down during the start. Cadre will keep trying.');
      await sleep(PROBE_EVERY_MS, undefined, { signal: stop });
    }
  }
}

/** For a change that has committed, and stands even if Temporal is down. */
export async function settleSchedules(starter: Starter, reader: Reader): Promise<void> {
  await starter.temporal
    .withDeadline(Date.now() + PATIENCE_MS, () => syncSchedules(starter, reader))
    .catch((err: Error) => {
      unsettled.add(starter.temporal);
      starter.log.warn({ err }, 'The schedules were not set. Cadre will keep trying.');
    });
}

/**
 * Whenever Temporal is back from an outage, tells it of the schedules and the work that requests committed meanwhile.
 * A process that begins `behind` does so at once, for one that died before it could. Returns a function that stops it.
 */
export function catchUpAfterOutages(starter: Servers, behind: boolean): () => Promise<void> {
  const { db, log, temporal } = starter;
  const stopping = new AbortController();
  let syncAt = 0;

  async function syncAll(): Promise<void> {
    for (const { id } of await listOrganizations(db)) await syncSchedules(starter, { db, organizationId: id });
  }

  async function tick(): Promise<void> {
    await probe(starter);
    if (behind) {
      await startSweeping(starter);
      unsettled.add(temporal);
      [behind, syncAt] = [false, 0];
    }
    if (Date.now() < syncAt || !unsettled.delete(temporal)) return;
    // Temporal has just answered, so this may be no outage of its, and is no reason for another sweep.
    await syncAll().catch((err: Error) => {
      unsettled.add(temporal);
      syncAt = Date.now() + SYNC_AGAIN_MS;
      if (!stopping.signal.aborted) log.warn({ err }, 'The schedules were not set. Cadre will keep trying.');
    });
  }

  async function run(): Promise<void> {
    while (!stopping.signal.aborted) {
      await tick().catch((err: Error) => {
        if (!behind && !stopping.signal.aborted) log.warn({ err }, 'Temporal does not answer. Cadre will keep trying.');
        behind = true;
      });
      await sleep(PROBE_EVERY_MS, undefined, { signal: stopping.signal }).catch(() => {});
    }
  }

  void run();
  return async () => stopping.abort();
}
