import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import { addClaim, dropClaim, liveClaims, withLock } from './claims.js';
import { homeFolder } from './home.js';
import type { Servers } from './open.js';
import { closeOnSignal, treatSignalsAsSuccess } from './shutdown.js';

export interface Serving {
  /** Call once the worker runs and the API listens at `url`. */
  announce(url: string): void;
}

interface Progress {
  /** Which Temporal server and task queue its worker polls, once it does. */
  polls?: string;
  /** Where it listens, once it is ready. */
  url?: string;
}

/** This process's claim, if it is serving. */
let own: { claim: string; progress: Progress } | undefined;

/** Tells the home's other commands how far this process has come. Does nothing unless it is serving. */
export function noteProgress(progress: Progress): void {
  if (own) writeFileSync(own.claim, JSON.stringify(Object.assign(own.progress, progress)));
}

/** Commands of one home can be given different servers, and then one's worker is no use to the other. */
export function queueAddress({ temporalAddress, namespace, taskQueue }: Servers): string {
  return [temporalAddress, namespace, taskQueue].join('/');
}

function servingFolder(home: string): string {
  return join(homeFolder(home, 'run'), 'serving');
}

/** The `cadre start` that holds this home, if one does. */
export function findServing(home: string): (Progress & { pid: number }) | undefined {
  const [claim] = liveClaims(servingFolder(home));
  if (!claim) return undefined;
  try {
    return { pid: Number.parseInt(basename(claim), 10), ...JSON.parse(readFileSync(claim, 'utf8') || '{}') };
  } catch {
    return undefined; // It stopped just now.
  }
}

/** Makes this process the home's one `cadre start`. */
export function beginServing(home: string): Promise<Serving> {
  return withLock(`${servingFolder(home)}-lock`, async () => {
    const other = findServing(home);
    if (other) {
      const state = other.url ? `running at ${other.url}` : 'starting';
      const advice = 'Use that one, stop it first, or set CADRE_HOME to another folder.';
      throw new Fault('conflict', `Cadre is already ${state} (process ${other.pid}) for ${home}. ${advice}`);
    }
    const claim = addClaim(servingFolder(home));
    own = { claim, progress: {} };
    treatSignalsAsSuccess();
    closeOnSignal(async () => {
      own = undefined;
      dropClaim(claim);
    });
    return { announce: (url) => noteProgress({ url }) };
  });
}
