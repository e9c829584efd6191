import { lstat, mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import { GIT_LIMITS } from './provider.js';

const ABANDONED_AFTER_MS = 3_600_000;
const WEIGH_EVERY_MS = 250;

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Each operation has a folder of its own, so processes share no lock, and a crash leaves nothing that is used again. */
export async function inScratch<T>(home: string, work: (folder: string) => Promise<T>): Promise<T> {
  const parent = join(home, 'git-scratch');
  await mkdir(parent, { recursive: true, mode: 0o700 });
  for (const name of await readdir(parent))
    if (Date.now() - Number.parseInt(name, 10) > ABANDONED_AFTER_MS) await remove(join(parent, name));
  const folder = await mkdtemp(join(parent, `${Date.now()}-`));
  try {
    return await work(folder);
  } finally {
    await remove(folder);
  }
}

async function weigh(folder: string): Promise<number> {
  const names = await readdir(folder).catch(() => []);
  const files = await Promise.all(names.map((name) => lstat(join(folder, name)).catch(() => undefined)));
  return files.reduce((sum, file) => sum + (file?.size ?? 0), 0);
}

/** Git has no limit of its own on what it fetches, so the folder of packs is weighed as it fills. */
export async function withinSize(packs: string, fetch: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
  const controller = new AbortController();
  const message = `The branch is over the limit of ${GIT_LIMITS.bytes / 1e6} MB. Use a smaller repository.`;
  const check = async (): Promise<void> => {
    if ((await weigh(packs)) > GIT_LIMITS.bytes) controller.abort(new Fault('conflict', message));
  };
  const timer = setInterval(check, WEIGH_EVERY_MS);
  await fetch(controller.signal).finally(() => clearInterval(timer));
  await check();
  controller.signal.throwIfAborted();
}
