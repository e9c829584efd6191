import type { Keyring } from '../../domain/keyring.js';
import { openCredential, sealCredential } from '../credentials.js';
import type { Transaction } from '../database.js';
import type { ModelVault } from '../generated/client.js';
import type { Scope } from '../scope.js';

type Entries = [placeholder: string, original: string][];

function placeOf({ organizationId, revisionId }: Pick<ModelVault, 'organizationId' | 'revisionId'>) {
  return { organizationId, name: `vault/${revisionId}` };
}

function open(keyring: Keyring, row: ModelVault): Entries {
  return openCredential(keyring, { ...row, ...placeOf(row) }) as Entries;
}

export async function loadVault({ db, keyring, organizationId }: Scope, revisionId: string): Promise<Entries> {
  const row = await db.modelVault.findUnique({ where: { revisionId, organizationId } });
  return row ? open(keyring, row) : [];
}

/** False if the vault has grown since `loaded` was read: the same placeholder may mean something else there. */
export async function saveVault(scope: Scope, revisionId: string, loaded: Entries, entries: Entries): Promise<boolean> {
  if (entries.length === loaded.length) return true;
  const { db, keyring, organizationId } = scope;
  const row = { organizationId, revisionId };
  const data = { size: entries.length, ...sealCredential(keyring, placeOf(row), entries) };
  const { count } =
    loaded.length === 0
      ? await db.modelVault.createMany({ data: { ...row, ...data }, skipDuplicates: true })
      : await db.modelVault.updateMany({ where: { ...row, size: loaded.length }, data });
  return count > 0;
}

export async function resealVaults(tx: Transaction, keyring: Keyring, newest: number): Promise<number> {
  const older = { keyVersion: { lt: newest } };
  for (let count = 0; ; ) {
    const rows = await tx.modelVault.findMany({ where: older, take: 200 });
    if (rows.length === 0) return count;
    for (const row of rows) {
      const data = sealCredential(keyring, placeOf(row), open(keyring, row));
      await tx.modelVault.updateMany({ where: { revisionId: row.revisionId, size: row.size }, data });
    }
    count += rows.length;
  }
}
