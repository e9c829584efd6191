import type { Plan } from '../../domain/plans/plans.js';
import type { CatalogueKind } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { listOffers } from './offers.js';

/** The platform admin's word on one skill or template. What ships and has none is listed, on the plan that it names. */
export interface CatalogueEntry {
  id: string;
  listed: boolean;
  /** Takes the place of the plan that it names itself. */
  minPlan: Plan | null;
  /** Of a skill that was added from an organization: its folder as it was then. Null for what ships. */
  files: Record<string, string> | null;
}

/** The same for every organization. An added skill leaves it once its author removes it, or a private version goes live. */
export async function listCatalogue(
  { db }: Pick<Reader, 'db'>,
  kind: CatalogueKind = 'skill',
): Promise<CatalogueEntry[]> {
  const rows = await db.catalogueEntry.findMany({ where: { kind }, orderBy: { key: 'asc' } });
  const added = rows.flatMap(({ key, sourceId }) =>
    kind === 'skill' && sourceId ? { organizationId: sourceId, key } : [],
  );
  const offers = added.length > 0 ? await listOffers({ db }, { skill: { OR: added } }) : [];
  const standing = rows.filter(
    ({ key }) => !added.some((each) => each.key === key) || offers.some(({ id }) => id === key),
  );
  return standing.map(({ key, listed, minPlan, files }) => ({
    id: key,
    listed,
    minPlan,
    files: files as CatalogueEntry['files'],
  }));
}
