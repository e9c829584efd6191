import { Fault } from '../../domain/errors.js';
import { GENERALIST } from '../../domain/staff/generalist.js';
import { titleOf } from '../../domain/staff/roles.js';
import { matchSeats, type Parts, type PresentSeat, planRoster, type SeatStep } from '../../domain/templates/roster.js';
import type { TeamDefinition, Template } from '../../domain/templates/template.js';
import type { Change } from '../audit/change.js';
import { changeChart } from '../chart/lock.js';
import { getSeat } from '../chart/occupant.js';
import { addSeat, renameSeat, shutSeat } from '../chart/seats.js';
import type { Reader, Scope } from '../scope.js';
import { findUse, recordUse, type Unit } from './uses.js';

export async function listPresentSeats({ db, organizationId }: Reader, teamId: string): Promise<PresentSeat[]> {
  const unfinished = { where: { deletedAt: null, status: { not: 'done' } }, select: { id: true }, take: 1 } as const;
  const seats = await db.seat.findMany({
    where: { organizationId, teamId, closedAt: null },
    include: { tasks: unfinished, links: { take: 1 } },
    orderBy: { id: 'asc' },
  });
  return seats.map(({ id, role, title, state, tasks, links }) => ({
    id,
    state,
    title: state === 'ai' ? (title ?? titleOf(role)) : role,
    // The generalist could be in any role, so its folder says nothing of which.
    folder: state === 'ai' && role !== GENERALIST ? role : null,
    busy: tasks.length + links.length > 0,
  }));
}

/** The keys of another template mean nothing in this one, so a team that changes over loses no seat. */
export async function planTeam(
  reader: Reader,
  teamId: string,
  { id, definition }: Template<TeamDefinition>,
): Promise<{ steps: SeatStep[]; parts: Parts }> {
  const use = await findUse<TeamDefinition>(reader, teamId);
  const [before, parts] = use?.template.id === id ? [use.template.definition.seats, use.parts] : [[], {}];
  const seats = await listPresentSeats(reader, teamId);
  const matched = [...matchSeats(definition.seats, parts, seats)].map(([key, seat]) => [key, seat.id]);
  return { steps: planRoster(before, definition.seats, parts, seats), parts: Object.fromEntries(matched) };
}

/** Call with the chart locked. */
export async function applyRoster(
  change: Change,
  team: Omit<Unit, 'type'>,
  template: Template<TeamDefinition>,
): Promise<void> {
  const { steps, parts } = await planTeam(change, team.id, template);
  for (const { effect, key, role, seatId = '' } of steps) {
    if (effect === 'add') parts[key] = (await addSeat(change, { teamId: team.id, role })).id;
    if (effect === 'rename') await renameSeat(change, await getSeat(change, seatId), role);
    if (effect === 'close') await shutSeat(change, seatId);
  }
  await recordUse(change, { ...team, type: 'team' }, template, parts);
}

/** Opens a seat that the team's template has and the team lacks. Asking twice adds one. */
export function restoreSeat(scope: Scope, teamId: string, key: string): Promise<{ id: string }> {
  return changeChart(scope, async (change) => {
    const use = await findUse<TeamDefinition>(change, teamId);
    const plan = use?.template.definition.seats.find((each) => each.key === key);
    if (!use || !plan) throw new Fault('not_found', "The team's template has no such seat.");
    const { parts } = await planTeam(change, teamId, use.template);
    if (Object.hasOwn(parts, key)) return { id: parts[key] as string };
    const seat = await addSeat(change, { teamId, role: plan.role });
    await change.db.templateUse.update({ where: { teamId }, data: { parts: { ...parts, [key]: seat.id } } });
    return seat;
  });
}
