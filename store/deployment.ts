import type { Database } from './database.js';
import type { KeyCheck } from './generated/client.js';

/** Made by whoever asks first, and the same ever after. */
export async function deploymentId(db: Database): Promise<string> {
  await db.deployment.createMany({ data: [{}], skipDuplicates: true });
  return (await db.deployment.findFirstOrThrow()).id;
}

export function listKeyChecks(db: Database): Promise<KeyCheck[]> {
  return db.keyCheck.findMany({ orderBy: { version: 'asc' } });
}

/** The first check stored for a version stands. */
export async function addKeyChecks(db: Database, checks: KeyCheck[]): Promise<void> {
  await db.keyCheck.createMany({ data: checks, skipDuplicates: true });
}

/** Kept here, so that a worker in another process can link to the portal. */
export async function recordPortalUrl(db: Database, url: string): Promise<void> {
  await db.deployment.updateMany({ data: { url } });
}

export async function recordSweep(db: Database): Promise<void> {
  await db.deployment.updateMany({ data: { sweptAt: new Date() } });
}

/** It runs every two minutes. */
export function sweptLately(sweptAt: Date | null): sweptAt is Date {
  return sweptAt !== null && Date.now() - sweptAt.getTime() <= 10 * 60_000;
}

export function getDeployment(db: Database): Promise<{ url: string | null; sweptAt: Date | null }> {
  return db.deployment.findFirstOrThrow();
}
