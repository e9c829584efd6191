import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

const byAge = { orderBy: { id: 'asc' } } as const;
const seats = { where: { closedAt: null }, include: { user: { select: { id: true, name: true } } }, ...byAge } as const;
const include = { offerings: { include: { teams: { include: { seats }, ...byAge } }, ...byAge } } as const;

export type Outline = Prisma.DivisionGetPayload<{ include: typeof include }>;
export type OutlinedSeat = Prisma.SeatGetPayload<{ include: typeof seats.include }>;

/** Every division, with its offerings, their teams and their seats. */
export function loadOutline({ db, organizationId }: Reader): Promise<Outline[]> {
  return db.division.findMany({ where: { organizationId }, include, ...byAge });
}

/** How many of each employee's actions wait for a decision. */
export async function countHeld({ db, organizationId }: Reader): Promise<Map<string, number>> {
  const rows = await db.action.groupBy({ by: 'employeeId', where: { organizationId, status: 'held' }, _count: true });
  return new Map(rows.map(({ employeeId, _count }) => [employeeId, _count]));
}
