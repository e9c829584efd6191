import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isAlive } from './processes.js';

// A claim is a file named after the process that made it, so it lapses when that process dies, however it dies.

/** Goes into claims and records, so that a copy of a home that is in use inherits none of them. */
export function placeOf(folder: string): string {
  return createHash('sha256').update(realpathSync.native(folder)).digest('hex').slice(0, 12);
}

/** Returns the claim's path. */
export function addClaim(folder: string): string {
  mkdirSync(folder, { recursive: true });
  const claim = join(folder, [process.pid, identify(process.pid)?.birth, placeOf(folder), randomUUID()].join('.'));
  writeFileSync(claim, '');
  return claim;
}

export function dropClaim(claim: string): void {
  rmSync(claim, { force: true });
}

/** The paths of the claims that still hold. Removes the others. */
export function liveClaims(folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  const here = placeOf(folder);
  const live: string[] = [];
  for (const name of readdirSync(folder)) {
    const [pid, birth = '', place] = name.split('.');
    if (place === here && isAlive({ pid: Number(pid), birth })) live.push(join(folder, name));
    else dropClaim(join(folder, name));
  }
  return live;
}

/** Claims before it looks, so that of two rivals at least one sees the other and withdraws. */
export function claimAlone(folder: string): string | undefined {
  const claim = addClaim(folder);
  if (liveClaims(folder).length === 1) return claim;
  dropClaim(claim);
  return undefined;
}

export async function withLock<T>(folder: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  let claim = claimAlone(folder);
  while (!claim) {
    await sleep(10 + Math.random() * 40, undefined, { signal }); // At random, or rivals could withdraw in step for ever.
    claim = claimAlone(folder);
  }
  try {
    return await work();
  } finally {
    dropClaim(claim);
  }
}
