import { Fault } from '../../domain/errors.js';
import type { AuditEntry, Change } from '../audit/change.js';
import { changeBoard } from '../board/lock.js';
import { seatChanged } from '../board/seats.js';
import type { Seat } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { getSeat, seatPerson } from './occupant.js';
import { getUnit } from './units.js';

const MOST_SEATS = 200;

function aboutSeat({ id, role, teamId }: Seat): Pick<AuditEntry, 'target' | 'teamId'> {
  return { target: { type: 'seat', id, name: role }, teamId };
}

async function requireRoom(change: Change, teamId: string): Promise<void> {
  const { name } = await getUnit(change, 'team', teamId);
  if ((await change.db.seat.count({ where: { teamId, closedAt: null } })) >= MOST_SEATS)
    throw new Fault('conflict', `${name} is at the limit of ${MOST_SEATS} seats. Close one, or make another team.`);
}

function refuseIfStaffed({ state }: Seat): void {
  if (state === 'ai')
    throw new Fault('conflict', 'An employee has this seat. Replace it or let it go first, on its page.');
}

export interface NewSeat {
  teamId: string;
  role: string;
  /** Without one, the seat is open. */
  userId?: string | null | undefined;
}

/** Call with the boards locked. */
export async function addSeat(change: Change, { teamId, role, userId }: NewSeat): Promise<Seat> {
  const { db, organizationId, audit } = change;
  await requireRoom(change, teamId);
  const seat = await db.seat.create({ data: { organizationId, teamId, role, state: 'open' } });
  audit({ action: 'seat.created', ...aboutSeat(seat), after: { role } });
  await seatPerson(change, seat, userId ?? null);
  return getSeat(change, seat.id);
}

export function createSeat(scope: Scope, seat: NewSeat): Promise<Seat> {
  return changeBoard(scope, (change) => addSeat(change, seat));
}

/** A seat's team decides who sees its tasks and its employees' figures, so one that has any stays where it is. */
async function moveSeat(change: Change, seat: Seat, teamId: string): Promise<void> {
  const { db, audit } = change;
  const { id } = seat;
  if (await db.seat.count({ where: { id, OR: [{ tasks: { some: {} } }, { employees: { some: {} } }] } }))
    throw new Fault(
      'conflict',
      'This seat has tasks or has had an employee, and they belong to its team. Add a seat to the other team instead.',
    );
  await requireRoom(change, teamId);
  await db.teamLink.updateMany({ where: { assigneeSeatId: id }, data: { assigneeSeatId: null } });
  await db.seat.update({ where: { id }, data: { teamId } });
  const [from, to] = [await getUnit(change, 'team', seat.teamId), await getUnit(change, 'team', teamId)];
  for (const team of [from, to])
    audit({
      action: 'seat.moved',
      ...aboutSeat({ ...seat, teamId: team.id }),
      before: { team: from.name },
      after: { team: to.name },
    });
}

export async function renameSeat({ db, audit }: Change, seat: Seat, role: string): Promise<void> {
  const renamed = await db.seat.update({ where: { id: seat.id }, data: { role } });
  audit({ action: 'seat.renamed', ...aboutSeat(renamed), before: { role: seat.role }, after: { role } });
}

export function editSeat(scope: Scope, id: string, edit: Partial<NewSeat>): Promise<Seat> {
  return changeBoard(scope, async (change) => {
    const seat = await getSeat(change, id);
    refuseIfStaffed(seat);
    const { role = seat.role, teamId = seat.teamId, userId = seat.userId } = edit;
    if (role !== seat.role) await renameSeat(change, seat, role);
    if (teamId !== seat.teamId) await moveSeat(change, { ...seat, role }, teamId);
    await seatPerson(change, { ...seat, role, teamId }, userId);
    return getSeat(change, id);
  });
}

/** Takes a seat off the chart. Its tasks stay on the board, with no assignee. Call with the boards locked. */
export async function shutSeat(change: Change, id: string): Promise<void> {
  const seat = await getSeat(change, id);
  refuseIfStaffed(seat);
  await seatPerson(change, seat, null);
  await change.db.seat.update({ where: { id }, data: { closedAt: new Date() } });
  await seatChanged(change, id);
  change.audit({ action: 'seat.closed', ...aboutSeat(seat) });
}

export function closeSeat(scope: Scope, id: string): Promise<void> {
  return changeBoard(scope, (change) => shutSeat(change, id));
}
