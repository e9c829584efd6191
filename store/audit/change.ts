import type { Transaction } from '../database.js';
import type { Scope } from '../scope.js';
import { announce } from '../webhooks/announce.js';
import { type AuditEntry, appendEntries } from './append.js';

export type { AuditEntry };

/** Does `work` and appends the entries that it gives to `audit`, with their webhook events, in one transaction. */
export function change<T>(
  scope: Scope,
  work: (tx: Transaction, audit: (entry: AuditEntry) => void) => Promise<T>,
): Promise<T> {
  return changeAcross(scope, (tx, audit) => work(tx, (entry) => audit(scope.organizationId, entry)));
}

/** The same for a change that concerns several organizations, such as a person's new password. */
export function changeAcross<T>(
  { db, keyring, actor }: Omit<Scope, 'organizationId'>,
  work: (tx: Transaction, audit: (organizationId: string, entry: AuditEntry) => void) => Promise<T>,
  options?: { timeout: number },
): Promise<T> {
  return db.$transaction(async (tx) => {
    const entries: (AuditEntry & { organizationId: string })[] = [];
    const result = await work(tx, (organizationId, entry) => entries.push({ ...entry, organizationId }));
    await announce(tx, entries);
    await appendEntries(tx, keyring, actor, entries);
    return result;
  }, options);
}

/** A transaction in one organization, with its audit entries. */
export interface Change {
  db: Transaction;
  organizationId: string;
  audit: (entry: AuditEntry) => void;
}

/** As `change`, for work that hands its transaction on. */
export function inChange<T>(scope: Scope, work: (open: Change) => Promise<T>): Promise<T> {
  return change(scope, (db, audit) => work({ db, audit, organizationId: scope.organizationId }));
}
