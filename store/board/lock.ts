import { type Change, inChange } from '../audit/change.js';
import type { Scope } from '../scope.js';

/**
 * An organization's changes to tasks, seats and handoffs take turns, as their audit entries do. Take it after any
 * lock on the organization's row and before any other, and no two of them can wait for each other.
 */
export async function lockBoards({ db, organizationId }: Change): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('boards'), hashtext(${organizationId}))`;
}

export function changeBoard<T>(scope: Scope, work: (change: Change) => Promise<T>): Promise<T> {
  return inChange(scope, async (change) => {
    await lockBoards(change);
    return work(change);
  });
}
