import { DEPLOYMENT, type Place } from '../../domain/access.js';
import type { Reader } from '../scope.js';

export const SCOPE_TYPES = ['organization', 'division', 'offering', 'team'] as const;

/** Something that a role can be given on. */
export interface ChartNode extends Place {
  id: string;
  type: (typeof SCOPE_TYPES)[number];
  name: string;
}

/** The organization and its divisions, offerings and teams, by id, each after the one that holds it. */
export async function loadChart({ db, organizationId }: Reader): Promise<Map<string, ChartNode>> {
  const rows = await db.$queryRaw<(Omit<ChartNode, 'path'> & { parentId: string })[]>`
    SELECT id, type, name, "parentId" FROM (
      SELECT 0 AS depth, 'organization' AS type, id, name, id AS "parentId", id AS "organizationId" FROM "Organization"
      UNION ALL SELECT 1, 'division', id, name, "organizationId", "organizationId" FROM "Division"
      UNION ALL SELECT 2, 'offering', id, name, "divisionId", "organizationId" FROM "Offering"
      UNION ALL SELECT 3, 'team', id, name, "offeringId", "organizationId" FROM "Team"
    ) nodes WHERE "organizationId" = ${organizationId}::uuid ORDER BY depth, id`;
  const chart = new Map<string, ChartNode>();
  for (const { parentId, ...node } of rows) {
    chart.set(node.id, { ...node, path: [...(chart.get(parentId)?.path ?? [DEPLOYMENT]), node.id] });
  }
  return chart;
}

/** The `teamId` of an audit entry about something at this node. */
export function teamOf(node: Pick<ChartNode, 'id' | 'type'> | undefined): string | undefined {
  return node?.type === 'team' ? node.id : undefined;
}
