import type { Reader, Scope } from './scope.js';

/**
 * Gives all of `read`'s queries the database as of one moment. Without it, a change that commits between two of them
 * shows half: a task in progress whose work has stopped, or an entry in the inbox with nothing behind it.
 */
export function readAtOnce<Result>(
  { db, organizationId }: Pick<Scope, 'db' | 'organizationId'>,
  read: (reader: Reader) => Promise<Result>,
): Promise<Result> {
  return db.$transaction((tx) => read({ db: tx, organizationId }), { isolationLevel: 'RepeatableRead' });
}
