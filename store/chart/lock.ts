import { type Change, inChange } from '../audit/change.js';
import { lockBoards } from '../board/lock.js';
import { lockOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';

/** Changes to the chart and its staff take turns with each other, with new versions and with the boards. */
export function changeChart<T>(scope: Scope, work: (change: Change) => Promise<T>): Promise<T> {
  return inChange(scope, async (change) => {
    await lockOrganization(change.db, change.organizationId);
    await lockBoards(change);
    return work(change);
  });
}
