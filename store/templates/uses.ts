import type { Parts } from '../../domain/templates/roster.js';
import type { Definition, Template } from '../../domain/templates/template.js';
import type { Change } from '../audit/change.js';
import { aboutUnit } from '../chart/units.js';
import type { Reader } from '../scope.js';

export interface Unit {
  id: string;
  type: 'team' | 'division';
  name: string;
}

export interface TemplateUse<Of extends Definition = Definition> {
  unitId: string;
  template: Template<Of>;
  parts: Parts;
}

export async function listUses({ db, organizationId }: Reader, unitIds: string[]): Promise<TemplateUse[]> {
  const rows = await db.templateUse.findMany({
    where: { organizationId, OR: [{ teamId: { in: unitIds } }, { divisionId: { in: unitIds } }] },
    orderBy: { id: 'asc' },
  });
  return rows.map(({ teamId, divisionId, template, parts }) => ({
    unitId: teamId ?? (divisionId as string),
    template: template as unknown as Template,
    parts: parts as Parts,
  }));
}

/** The caller knows the unit's kind, and so its template's. */
export async function findUse<Of extends Definition>(
  reader: Reader,
  unitId: string,
): Promise<TemplateUse<Of> | undefined> {
  return (await listUses(reader, [unitId]))[0] as TemplateUse<Of> | undefined;
}

export async function recordUse(change: Change, unit: Unit, template: Template, parts: Parts): Promise<void> {
  const { db, organizationId, audit } = change;
  const where = unit.type === 'team' ? { teamId: unit.id } : { divisionId: unit.id };
  const [before, after] = [(await findUse(change, unit.id))?.template, template].map(
    (each) => each && { template: each.definition.name, version: each.version },
  );
  const data = { templateId: template.id, template: { ...template }, parts };
  await db.templateUse.upsert({ where, create: { organizationId, ...where, ...data }, update: data });
  audit({ action: 'template.applied', ...aboutUnit(unit), before, after });
}
