import { type IsoDate, localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { type Change, inChange } from '../audit/change.js';
import { lockBoards } from '../board/lock.js';
import { getOrganization, lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

export async function todayOf(reader: Reader): Promise<IsoDate> {
  return localDate(new Date(), (await getOrganization(reader)).settings.timeZone);
}

/** The one way to a directive or to an insight's status. It refuses an employee and the system, whatever the caller. */
export async function byPerson<T>(scope: Scope, work: (change: Change, today: IsoDate) => Promise<T>): Promise<T> {
  if (scope.actor.type !== 'user' && scope.actor.type !== 'command')
    throw new Fault('forbidden', "Only a person may write a directive or decide on an employee's insight.");
  return inChange(scope, async (change) => {
    await lockOrganization(change.db, scope.organizationId);
    return work(change, await todayOf(change));
  });
}

/** The same for a team's memory, which its board writes too. */
export function governTeamMemory<T>(scope: Scope, work: (change: Change) => Promise<T>): Promise<T> {
  return byPerson(scope, async (change) => {
    await lockBoards(change);
    return work(change);
  });
}

export function refuseIfStale({ version }: { version: number }, seen: number): void {
  if (seen !== version)
    throw new Fault('conflict', 'It has changed since you saw it. Look at it again.', { details: { version } });
}
