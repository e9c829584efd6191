import type { Keyring } from '../domain/keyring.js';
import type { Database, Transaction } from './database.js';

export type Actor =
  | { type: 'user'; userId: string }
  | { type: 'employee'; employeeId: string }
  /** Whoever runs the `cadre` command on the server. */
  | { type: 'command' }
  | { type: 'system' };

/** One organization's rows. Every query takes one, and filters by it. */
export interface Reader {
  db: Database | Transaction;
  organizationId: string;
}

/** What a change needs beside that: who makes it, and the keys that chain its audit entry. */
export interface Scope extends Reader {
  db: Database;
  keyring: Keyring;
  actor: Actor;
}

/** The account behind a change, if a person makes it. */
export function personOf({ actor }: Scope): string | null {
  return actor.type === 'user' ? actor.userId : null;
}

/** Selects a related row's id and name. */
export const NAMED = { select: { id: true, name: true } } as const;
