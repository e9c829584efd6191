import { capabilitiesAt } from '../../domain/access.js';
import type { Change } from '../audit/change.js';
import type { OfferingKind } from '../generated/client.js';
import { type ChartNode, loadChart } from '../people/chart.js';
import { handOver } from '../people/hand-over.js';
import { lockRoles } from '../people/memberships.js';
import type { Scope } from '../scope.js';
import { changeChart } from './lock.js';
import { aboutUnit, getUnit, parentIdOf, requireFreeName, type UnitType, unitIn } from './units.js';

export interface UnitEdit {
  name?: string | undefined;
  /** An offering's division, or a team's offering. */
  parentId?: string | undefined;
  /** Of an offering alone. */
  kind?: OfferingKind | undefined;
}

/** A role on the old parent no longer reaches what has moved, which is to lose a role there. */
async function handOverMoved(change: Change, before: ChartNode, after: ChartNode): Promise<void> {
  const { db, organizationId, audit } = change;
  const memberships = await db.membership.findMany({ where: { organizationId }, orderBy: { id: 'asc' } });
  for (const userId of new Set(memberships.map((membership) => membership.userId))) {
    const grants = memberships.filter((membership) => membership.userId === userId);
    if (capabilitiesAt(grants, after).length < capabilitiesAt(grants, before).length)
      await handOver(db, audit, organizationId, userId);
  }
}

/** Renames or moves a division, an offering or a team, with all that it holds. */
export function editUnit(scope: Scope, type: UnitType, id: string, edit: UnitEdit): Promise<void> {
  return changeChart(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockRoles(db, organizationId);
    const chart = await loadChart(change);
    const node = unitIn(chart, type, id);
    const { name = node.name, parentId = parentIdOf(node), kind } = edit;
    if (type !== 'division') unitIn(chart, type === 'team' ? 'offering' : 'division', parentId);
    requireFreeName(chart, { id, type, name, parentId });
    const about = aboutUnit({ id, type, name });

    if (type === 'division') await db.division.update({ where: { id }, data: { name } });
    if (type === 'team') await db.team.update({ where: { id }, data: { name, offeringId: parentId } });
    if (type === 'offering') {
      const was = (await db.offering.findUniqueOrThrow({ where: { id } })).kind;
      await db.offering.update({ where: { id }, data: { name, kind, divisionId: parentId } });
      if (kind && kind !== was) audit({ action: 'offering.updated', ...about, before: { kind: was }, after: { kind } });
    }
    if (name !== node.name)
      audit({ action: `${type}.renamed`, ...about, before: { name: node.name }, after: { name } });
    if (parentId === parentIdOf(node)) return;

    const [before, after] = [parentIdOf(node), parentId].map((each) => ({ under: chart.get(each)?.name }));
    audit({ action: `${type}.moved`, ...about, before, after });
    await handOverMoved(change, node, await getUnit(change, type, id));
  });
}
