import { type Capability, can, type Place, type RoleGrant } from '../../domain/access.js';
import { loadChart } from '../people/chart.js';
import type { Reader } from '../scope.js';

export interface Colleague {
  id: string;
  name: string;
  email: string;
  /** Those that give them the capability. */
  roles: RoleGrant[];
}

/** The people who hold a capability on a team, the nearest to the team first. */
export async function peopleWho(reader: Reader, capability: Capability, teamId: string): Promise<Colleague[]> {
  const team = (await loadChart(reader)).get(teamId);
  return team ? peopleAt(reader, capability, team) : [];
}

/** The same, for a caller that has the chart. */
export async function peopleAt(reader: Reader, capability: Capability, team: Place): Promise<Colleague[]> {
  const memberships = await reader.db.membership.findMany({
    where: { organizationId: reader.organizationId, user: { email: { not: null } } },
    include: { user: true },
    orderBy: { id: 'asc' },
  });
  const able = memberships
    .filter((membership) => can([membership], capability, team))
    .sort((a, b) => team.path.indexOf(b.scopeId) - team.path.indexOf(a.scopeId));
  const people = new Map<string, Colleague>();
  for (const { user, role, scopeId } of able) {
    const { id, name, email } = user;
    people.set(id, { id, name, email: email as string, roles: [...(people.get(id)?.roles ?? []), { role, scopeId }] });
  }
  return [...people.values()];
}

export async function mayWork(reader: Reader, userId: string, teamId: string): Promise<boolean> {
  return (await peopleWho(reader, 'tasks.work', teamId)).some(({ id }) => id === userId);
}

export async function namesOf(
  { db }: Reader,
  ids: (string | null)[],
): Promise<(id: string | null) => { id: string; name: string } | null> {
  const wanted = [...new Set(ids)].filter((id) => id !== null);
  const users =
    wanted.length > 0
      ? await db.user.findMany({ where: { id: { in: wanted } }, select: { id: true, name: true } })
      : [];
  return (id) => users.find((user) => user.id === id) ?? null;
}
