import type { Change } from '../audit/change.js';
import { changeChart } from '../chart/lock.js';
import { firstOfferingId, requireFreeName, unitIn } from '../chart/units.js';
import type { Prisma } from '../generated/client.js';
import { requireAllowance } from '../plans/entitlements.js';
import type { Reader, Scope } from '../scope.js';
import { loadChart } from './chart.js';

const include = {
  offering: { include: { division: true } },
  seats: { where: { closedAt: null }, include: { employees: { where: { leftAt: null } } }, orderBy: { id: 'asc' } },
} as const;

export type Team = Prisma.TeamGetPayload<{ include: typeof include }>;

export function listTeams(
  { db, organizationId }: Reader,
  { teamIds, after, take }: { teamIds: string[]; after: string | undefined; take: number },
): Promise<Team[]> {
  return db.team.findMany({
    where: { organizationId, id: { in: teamIds, gt: after } },
    include,
    orderBy: { id: 'asc' },
    take,
  });
}

/** Call with the chart locked. */
export async function addTeam(change: Change, name: string, offeringId?: string): Promise<Team> {
  const { db, organizationId, audit } = change;
  const chart = await loadChart(change);
  const parentId = offeringId ? unitIn(chart, 'offering', offeringId).id : await firstOfferingId(change);
  requireFreeName(chart, { type: 'team', name, parentId });
  await requireAllowance(change, { teams: 1 });
  const team = await db.team.create({ data: { organizationId, name, offeringId: parentId }, include });
  const target = { type: 'team', id: team.id, name };
  audit({ action: 'team.created', target, teamId: team.id, after: { name, offering: team.offering.name } });
  return team;
}

export function createTeam(scope: Scope, name: string, offeringId?: string): Promise<Team> {
  return changeChart(scope, (change) => addTeam(change, name, offeringId));
}
