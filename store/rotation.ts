import type { Keyring } from '../domain/keyring.js';
import { changeAcross } from './audit/change.js';
import { resealPersonKeys } from './audit/personal.js';
import { openCredential, sealCredential } from './credentials.js';
import type { Database, Transaction } from './database.js';
import { resealVaults } from './models/vaults.js';
import type { Scope } from './scope.js';
import { sealSecret, unsealSecret } from './secrets.js';

async function lockRotation(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('cadre/key-rotation'))`;
}

/** Two rotations at once would each write a key of the same version, and one would be lost with what it sealed. */
export function withRotationLock<T>(db: Database, work: () => T): Promise<T> {
  return db.$transaction(async (tx) => {
    await lockRotation(tx);
    return work();
  });
}

/** One that is replaced meanwhile keeps its new value. Returns how many were sealed again. */
async function resealCredentials(tx: Transaction, keyring: Keyring, newest: number): Promise<number> {
  const rows = await tx.credential.findMany({ where: { keyVersion: { lt: newest } } });
  for (const row of rows) {
    const data = row.forWorkers
      ? await sealSecret(keyring, row, await unsealSecret(keyring, row))
      : sealCredential(keyring, row, openCredential(keyring, row));
    await tx.credential.updateMany({ where: row, data });
  }
  return rows.length;
}

/** Moves all that is sealed in the database to the newest key, in one transaction. A new use of `seal` belongs here. */
export function resealAll(scope: Omit<Scope, 'organizationId'>): Promise<{ version: number; count: number }> {
  return changeAcross(scope, async (tx, audit) => {
    await lockRotation(tx);
    const version = Math.max(...scope.keyring.versions);
    const count =
      (await resealCredentials(tx, scope.keyring, version)) +
      (await resealVaults(tx, scope.keyring, version)) +
      (await resealPersonKeys(tx, scope.keyring, version));
    for (const { id } of await tx.organization.findMany({ where: { erasing: false }, select: { id: true } })) {
      audit(id, { action: 'keys.rotated', target: { type: 'key', id: `${version}`, name: `Key ${version}` } });
    }
    return { version, count };
  });
}
