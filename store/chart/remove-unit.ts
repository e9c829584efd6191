import { Fault } from '../../domain/errors.js';
import { counted } from '../../domain/report/words.js';
import type { Change } from '../audit/change.js';
import { dropLinks } from '../board/links.js';
import { type ChartNode, loadChart } from '../people/chart.js';
import { type Invitation, withdraw } from '../people/invitations.js';
import { lockRoles } from '../people/memberships.js';
import type { Scope } from '../scope.js';
import { changeChart } from './lock.js';
import { aboutUnit, parentIdOf, type UnitType, unitIn } from './units.js';

/** The database would delete all of these with the team. */
async function requireNoHistory({ db }: Change, { id: teamId, name }: ChartNode): Promise<void> {
  const had = {
    tasks: await db.task.count({ where: { teamId }, take: 1 }),
    files: await db.attachment.count({ where: { teamId }, take: 1 }),
    employees: await db.employee.count({ where: { seat: { teamId } }, take: 1 }),
    handoffs: await db.handoff.count({ where: { teamId }, take: 1 }),
    knowledge: await db.entity.count({ where: { teamId, forgottenAt: null }, take: 1 }),
  };
  const kinds = Object.entries(had).flatMap(([kind, count]) => (count > 0 ? kind : []));
  if (kinds.length === 0) return;
  const history = new Intl.ListFormat('en-GB').format(kinds);
  throw new Fault('conflict', `${name} has had ${history}, which would be lost with it. Rename or move it instead.`);
}

/** Only what holds nothing and has no past. Its invitations are withdrawn, and a team's seats and links go with it. */
export function removeUnit(scope: Scope, type: UnitType, id: string): Promise<void> {
  return changeChart(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockRoles(db, organizationId);
    const chart = await loadChart(change);
    const node = unitIn(chart, type, id);
    const child = [...chart.values()].find((each) => parentIdOf(each) === id);
    if (child) throw new Fault('conflict', `${node.name} still holds ${child.name}. Move or remove that first.`);
    if (type === 'team') await requireNoHistory(change, node);
    if (
      (await db.repository.count({ where: { teamId: id } })) + (await db.tracker.count({ where: { teamId: id } })) >
      0
    )
      throw new Fault('conflict', `${node.name} has a repository or a tracker. Disconnect that first.`);
    // Taking somebody's last role removes them from the organization, which must not happen in passing.
    const roles = await db.membership.count({ where: { organizationId, scopeId: id } });
    if (roles > 0)
      throw new Fault('conflict', `${counted(roles, 'role')} on ${node.name} must be taken first, on the People page.`);

    const invitations = await db.oneTimeLink.findMany({ where: { organizationId, kind: 'invitation', scopeId: id } });
    for (const invitation of invitations as Invitation[]) await withdraw(db, audit, invitation, node);
    if (type === 'team') {
      await dropLinks(change, { OR: [{ fromTeamId: id }, { toTeamId: id }] });
      await db.team.delete({ where: { id } });
    }
    if (type === 'offering') await db.offering.delete({ where: { id } });
    if (type === 'division') await db.division.delete({ where: { id } });
    audit({ action: `${type}.removed`, ...aboutUnit(node), before: { name: node.name } });
  });
}
