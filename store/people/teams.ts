import { Fault } from '../../domain/errors.js';
import { change } from '../audit/change.js';
import type { Transaction } from '../database.js';
import type { Prisma } from '../generated/client.js';
import { lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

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

/** The organization's first offering, which is made if it has none. Call with the organization locked. */
async function firstOfferingId(tx: Transaction, organizationId: string): Promise<string> {
  const first = await tx.offering.findFirst({ where: { organizationId }, orderBy: { id: 'asc' } });
  if (first) return first.id;
  const key = { organizationId, name: 'Operations' };
  const division = await tx.division.upsert({ where: { organizationId_name: key }, create: key, update: {} });
  const data = { organizationId, divisionId: division.id, kind: 'service', name: 'Client services' } as const;
  return (await tx.offering.create({ data })).id;
}

export function createTeam(scope: Scope, name: string, offeringId?: string): Promise<Team> {
  const { organizationId } = scope;
  return change(scope, async (tx, audit) => {
    await lockOrganization(tx, organizationId);
    // An employee's folder finds its team by name, so a name must mean one team in the whole organization.
    if (await tx.team.count({ where: { organizationId, name } })) {
      throw new Fault('conflict', `There is a team called ${name} already. Choose another name.`);
    }
    const data = { organizationId, name, offeringId: offeringId ?? (await firstOfferingId(tx, organizationId)) };
    const team = await tx.team.create({ data, include });
    const target = { type: 'team', id: team.id, name };
    audit({ action: 'team.created', target, teamId: team.id, after: { name, offering: team.offering.name } });
    return team;
  });
}
