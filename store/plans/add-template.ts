import { Fault } from '../../domain/errors.js';
import { teamsIn } from '../../domain/templates/structure.js';
import type { Definition } from '../../domain/templates/template.js';
import type { Scope } from '../scope.js';
import { changeCatalogue } from './curate.js';
import { listWares, type Ware } from './wares.js';

/** Other organizations could not use a part that only its author has. */
function checkParts(definition: Definition, wares: Ware[]): void {
  const lacks = (kind: Ware['kind'], id: string): boolean =>
    !wares.some((ware) => ware.kind === kind && ware.id === id && !ware.withdrawn);
  for (const { role, skills } of definition.kind === 'team' ? definition.seats : []) {
    const own = skills.find((id) => lacks('skill', id));
    if (own) throw new Fault('invalid', `${role}: Add the skill "${own}" to the catalogue first.`);
  }
  for (const { name, template } of definition.kind === 'division' ? teamsIn(definition) : [])
    if (lacks('template', template)) throw new Fault('invalid', `${name}: Add its template to the catalogue first.`);
}

/** Makes a standard template of the very version that the platform admin has read, or renews an earlier copy. */
export function addTemplateToCatalogue(scope: Scope, key: string, version: number): Promise<void> {
  return changeCatalogue(scope, async (db) => {
    const newest = await db.templateVersion.findFirst({
      where: { templateId: key, retiredAt: null },
      orderBy: { number: 'desc' },
    });
    if (!newest) throw new Fault('not_found', 'No organization has written such a template.');
    if (newest.number !== version)
      throw new Fault('conflict', `Its newest version is ${newest.number}. Reload, and read that one first.`);
    const [definition, wares] = [newest.definition as Definition, await listWares({ db })];
    const { name } = definition;
    if (wares.some((ware) => ware.kind === 'template' && ware.id !== key && ware.name === name))
      throw new Fault('conflict', `The catalogue has another template called ${name}. Rename this one.`);
    checkParts(definition, wares);

    const place = { kind: 'template', key } as const;
    const data = { sourceId: newest.organizationId, files: { version, definition } };
    await db.catalogueEntry.upsert({ where: { kind_key: place }, create: { ...place, ...data }, update: data });
    return { action: 'catalogue.added', target: { type: 'template', id: key, name }, after: { version } };
  });
}
