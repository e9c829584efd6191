import type { Change } from '../audit/change.js';
import { lockBoards } from '../board/lock.js';
import { requireAllowance } from '../plans/entitlements.js';
import { firstOfferingId } from './units.js';

/** The team that a folder names, which is made if there is none. Call with the organization locked. */
async function teamNamed(change: Change, name: string): Promise<string> {
  const { db, organizationId } = change;
  const known = await db.team.findFirst({ where: { organizationId, name } });
  if (!known) await requireAllowance(change, { teams: 1 });
  return (
    known ?? (await db.team.create({ data: { organizationId, name, offeringId: await firstOfferingId(change) } }))
  ).id;
}

/** A new AI seat in that team, whose employee the caller is about to make. */
export async function seatInTeam(change: Change, teamName: string, role: string): Promise<string> {
  const { db, organizationId } = change;
  await lockBoards(change);
  const teamId = await teamNamed(change, teamName);
  return (await db.seat.create({ data: { organizationId, teamId, role, state: 'ai' } })).id;
}
