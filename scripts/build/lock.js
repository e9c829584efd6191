import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const FOLDER = '.build/lock';
const STALE_MS = 30_000;

/** Runs `work` while no other build does. The product's own lock cannot serve, because it is not compiled yet. */
export async function oneAtATime(work) {
  const own = `${FOLDER}/${process.pid}`;
  mkdirSync(FOLDER, { recursive: true });
  for (let tries = 0; ; tries++) {
    writeFileSync(own, '');
    if (!readdirSync(FOLDER).some(isRival)) break;
    rmSync(own);
    if (tries === 5) console.error('Waiting for another build…');
    await sleep(50 + Math.random() * 200);
  }
  const renewal = setInterval(() => utimesSync(own, new Date(), new Date()), STALE_MS / 10);
  try {
    await work();
  } finally {
    clearInterval(renewal);
    rmSync(own);
  }
}

/** A killed build's pid may pass to another program, but that one does not renew the file. */
function isRival(pid) {
  try {
    const isFresh = Date.now() - statSync(`${FOLDER}/${pid}`).mtimeMs < STALE_MS;
    return Number(pid) !== process.pid && isFresh && process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
