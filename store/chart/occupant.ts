import { Fault } from '../../domain/errors.js';
import { mayWork } from '../actions/approvers.js';
import type { Change } from '../audit/change.js';
import { seatChanged } from '../board/seats.js';
import type { Seat } from '../generated/client.js';
import { aboutPerson } from '../people/accounts.js';
import type { Reader } from '../scope.js';

export function findSeat({ db, organizationId }: Reader, id: string): Promise<Seat | null> {
  return db.seat.findUnique({ where: { id, organizationId, closedAt: null } });
}

export async function getSeat(reader: Reader, id: string): Promise<Seat> {
  const seat = await findSeat(reader, id);
  if (!seat) throw new Fault('not_found', 'There is no such seat.');
  return seat;
}

async function requireWorker(reader: Reader, userId: string, teamId: string): Promise<void> {
  if (await mayWork(reader, userId, teamId)) return;
  throw new Fault('invalid', "That person may not work on this team's tasks. Make them a member of it first.");
}

/** Gives a seat with no employee in it to a person, or with null leaves it open. Call with the boards locked. */
export async function seatPerson(change: Change, seat: Seat, userId: string | null): Promise<void> {
  const { db, audit } = change;
  const { id, teamId, role } = seat;
  if (userId) await requireWorker(change, userId, teamId);
  const state = userId ? 'human' : 'open';
  if (seat.state === state && seat.userId === userId) return;

  await db.seat.update({ where: { id }, data: { state, userId } });
  const about = async (who: string) => ({
    ...aboutPerson(await db.user.findUniqueOrThrow({ where: { id: who } })),
    teamId,
  });
  if (seat.userId) audit({ action: 'seat.vacated', ...(await about(seat.userId)), before: { seat: role } });
  if (userId) audit({ action: 'seat.taken', ...(await about(userId)), after: { seat: role } });
  await seatChanged(change, id);
}

/** Opens the person's seats on the teams where they may no longer work. The seats keep their tasks. */
export async function vacateSeats(change: Change, userId: string): Promise<void> {
  const { db, organizationId } = change;
  for (const seat of await db.seat.findMany({ where: { organizationId, userId }, orderBy: { id: 'asc' } }))
    if (!(await mayWork(change, userId, seat.teamId))) await seatPerson(change, seat, null);
}
