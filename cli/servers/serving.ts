import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import { addClaim, dropClaim, liveClaims, withLock } from './claims.js';
import { homeFolder } from './home.js';
import { closeOnSignal, treatSignalsAsSuccess } from './shutdown.js';

export interface Serving {
  /** Call once the worker runs and the API listens at `url`. */
  announce(url: string): void;
}

function servingFolder(home: string): string {
  return join(homeFolder(home, 'run'), 'serving');
}

/** The `cadre start` that holds this home, if one does. It has no `url` until it is ready. */
export function findServing(home: string): { pid: number; url: string | undefined } | undefined {
  const [claim] = liveClaims(servingFolder(home));
  if (!claim) return undefined;
  try {
    return { pid: Number.parseInt(basename(claim), 10), url: readFileSync(claim, 'utf8') || undefined };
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
    treatSignalsAsSuccess();
    closeOnSignal(async () => dropClaim(claim));
    return { announce: (url) => writeFileSync(claim, url) };
  });
}
