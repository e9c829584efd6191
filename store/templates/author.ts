import { isDeepStrictEqual } from 'node:util';
import { v7 } from 'uuid';
import { Fault } from '../../domain/errors.js';
import { teamsIn } from '../../domain/templates/structure.js';
import type { Definition } from '../../domain/templates/template.js';
import { changeChart } from '../chart/lock.js';
import { requireFeature } from '../plans/entitlements.js';
import type { Reader, Scope } from '../scope.js';
import { listTemplates, type Shelved } from './shelf.js';

const MOST_TEMPLATES = 100;
const MOST_LISTED_VERSIONS = 50;

function ownIn(shelf: Shelved[], id: string): Shelved {
  const found = shelf.find((each) => each.id === id);
  if (!found) throw new Fault('not_found', 'There is no such template.');
  if (found.origin !== 'own') throw new Fault('invalid', 'A standard template cannot be changed. Make a copy of it.');
  return found;
}

function check(shelf: Shelved[], definition: Definition, current: Shelved | undefined): void {
  const { kind, name } = definition;
  if (current && current.definition.kind !== kind) throw new Fault('invalid', 'A template cannot change its kind.');
  // The catalogue may have gained a template of its name since.
  if (name !== current?.definition.name && shelf.some((each) => each.definition.name === name))
    throw new Fault('conflict', `There is a template called ${name} already. Choose another name.`);
  if (!current && shelf.filter(({ origin }) => origin === 'own').length >= MOST_TEMPLATES)
    throw new Fault('conflict', `This organization is at the limit of ${MOST_TEMPLATES} templates. Retire one first.`);
  for (const team of kind === 'division' ? teamsIn(definition) : [])
    if (!shelf.some((each) => each.id === team.template && each.definition.kind === 'team'))
      throw new Fault('invalid', `${team.name}: There is no team template "${team.template}".`);
}

/** A new template, or the next version of one. It changes no team. */
export function saveTemplate(
  scope: Scope,
  definition: Definition,
  edited?: { id: string; basedOn: number },
): Promise<{ id: string; version: number }> {
  return changeChart(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await requireFeature(change, 'custom_templates');
    const shelf = await listTemplates(change);
    const current = edited && ownIn(shelf, edited.id);
    if (current && isDeepStrictEqual(current.definition, definition)) return current;
    if (current && current.version !== edited?.basedOn)
      throw new Fault(
        'conflict',
        `Somebody has saved version ${current.version} since. Reload, and make your change again.`,
      );
    check(shelf, definition, current);

    const [id, version] = [current?.id ?? v7(), (current?.version ?? 0) + 1];
    await db.templateVersion.create({ data: { organizationId, templateId: id, number: version, definition } });
    const target = { type: 'template', id, name: definition.name };
    audit({ action: 'template.saved', target, before: current && { version: current.version }, after: { version } });
    return { id, version };
  });
}

/** Allowed on any plan. What was made from it keeps its own copy. */
export function retireTemplate(scope: Scope, id: string): Promise<void> {
  return changeChart(scope, async (change) => {
    const { db, organizationId, audit } = change;
    const shelf = await listTemplates(change);
    const { name } = ownIn(shelf, id).definition;
    for (const { definition } of shelf)
      if (definition.kind === 'division' && teamsIn(definition).some(({ template }) => template === id))
        throw new Fault('conflict', `The template ${definition.name} uses ${name}. Change or retire that one first.`);
    await db.templateVersion.updateMany({ where: { organizationId, templateId: id }, data: { retiredAt: new Date() } });
    audit({ action: 'template.retired', target: { type: 'template', id, name } });
  });
}

/** The newest first. A standard template has none stored. */
export async function listTemplateVersions(
  { db, organizationId }: Reader,
  templateId: string,
): Promise<{ number: number; createdAt: Date; definition: Definition }[]> {
  const rows = await db.templateVersion.findMany({
    where: { organizationId, templateId },
    orderBy: { number: 'desc' },
    take: MOST_LISTED_VERSIONS,
  });
  return rows.map((row) => ({ ...row, definition: row.definition as Definition }));
}
