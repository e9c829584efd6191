import { Fault } from '../../domain/errors.js';
import { PLAN_NAMES, type Plan } from '../../domain/plans/plans.js';
import { type AuditEntry, changeAcross } from '../audit/change.js';
import type { Transaction } from '../database.js';
import type { CatalogueKind } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { listShipped } from '../skills/shipped.js';
import { listOffers } from './offers.js';
import { listWares } from './wares.js';

/** Changes to the catalogue take turns. Each concerns every organization, and is in each one's log. */
export function changeCatalogue(scope: Scope, work: (db: Transaction) => Promise<AuditEntry | null>): Promise<void> {
  return changeAcross(scope, async (db, audit) => {
    await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('catalogue'), 0)`;
    const entry = await work(db);
    if (entry)
      for (const { id } of await db.organization.findMany({ where: { erasing: false }, select: { id: true } }))
        audit(id, entry);
  });
}

export function curate(
  scope: Scope,
  kind: CatalogueKind,
  key: string,
  terms: { listed: boolean; minPlan: Plan },
): Promise<void> {
  return changeCatalogue(scope, async (db) => {
    const ware = (await listWares({ db })).find((each) => each.kind === kind && each.id === key);
    if (!ware) throw new Fault('not_found', `The catalogue has no such ${kind}.`);
    if (ware.listed === terms.listed && ware.minPlan === terms.minPlan) return null;
    await db.catalogueEntry.upsert({
      where: { kind_key: { kind, key } },
      create: { kind, key, ...terms },
      update: terms,
    });
    const [before, after] = [ware, terms].map(({ listed, minPlan }) => ({ listed, plan: PLAN_NAMES[minPlan] }));
    return { action: 'catalogue.curated', target: { type: kind, id: key, name: ware.name }, before, after };
  });
}

/** Takes a copy of the very version that the platform admin has read, or renews the copy of an earlier one. */
export function addToCatalogue(scope: Scope, versionId: string): Promise<void> {
  return changeCatalogue(scope, async (db) => {
    const [offer] = await listOffers({ db }, { id: versionId });
    if (!offer)
      throw new Fault('not_found', 'No organization offers that version. Only a live, public skill can be added.');
    const { id: key, skill, files, source } = offer;
    const where = { kind_key: { kind: 'skill', key } } as const;
    const known = await db.catalogueEntry.findUnique({ where });
    if ((await listShipped()).some(({ id }) => id === key) || (known?.sourceId && known.sourceId !== source.id))
      throw new Fault(
        'conflict',
        `The catalogue has another skill with the id ${key}. Its author must rename this one.`,
      );
    const data = { sourceId: source.id, files };
    await db.catalogueEntry.upsert({ where, create: { ...where.kind_key, ...data }, update: data });
    const target = { type: 'skill', id: key, name: skill.name };
    return { action: 'catalogue.added', target, after: { version: skill.version } };
  });
}

export function removeFromCatalogue(scope: Scope, key: string): Promise<void> {
  return changeCatalogue(scope, async (db) => {
    const ware = (await listWares({ db })).find(({ id, source }) => id === key && source);
    if (!ware)
      throw new Fault('not_found', 'No such skill or template was added. What ships with Cadre can only be hidden.');
    const { kind, name } = ware;
    await db.catalogueEntry.delete({ where: { kind_key: { kind, key } } });
    return { action: 'catalogue.removed', target: { type: kind, id: key, name } };
  });
}
