import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import { featureLock, planLock } from '../../domain/plans/locks.js';
import { teamsIn } from '../../domain/templates/structure.js';
import { type Definition, readTemplate, type Template } from '../../domain/templates/template.js';
import { packageRoot } from '../../settings.js';
import { listCatalogue } from '../plans/catalogue.js';
import { planOf, refuseIfLocked } from '../plans/entitlements.js';
import type { Reader } from '../scope.js';

export interface Shelved<Of extends Definition = Definition> extends Template<Of> {
  /** Why this organization cannot use it. */
  locked: string | null;
}

const FOLDER = join(packageRoot, 'templates');

let shipped: Promise<Template[]> | undefined;

function shippedTemplates(): Promise<Template[]> {
  const read = async (file: string): Promise<Template> =>
    readTemplate(basename(file, '.yaml'), await readFile(join(FOLDER, file), 'utf8'));
  shipped ??= readdir(FOLDER).then((files) =>
    Promise.all(
      files
        .filter((file) => file.endsWith('.yaml'))
        .sort()
        .map(read),
    ),
  );
  return shipped;
}

/** Those that ship, and the copies that a platform admin has added. */
export async function standardTemplates({ db }: Pick<Reader, 'db'>): Promise<Template[]> {
  const rows = await db.catalogueEntry.findMany({
    where: { kind: 'template', sourceId: { not: null } },
    orderBy: { key: 'asc' },
  });
  const added = rows.map(({ key, files }): Template => {
    const { version, definition } = files as unknown as Template;
    return { id: key, version, definition, origin: 'catalogue', minPlan: 'free' };
  });
  return [...(await shippedTemplates()), ...added];
}

async function ownTemplates({ db, organizationId }: Reader): Promise<Template[]> {
  const rows = await db.$queryRaw<Pick<Template, 'id' | 'version' | 'definition'>[]>`
    SELECT DISTINCT ON ("templateId") "templateId" AS id, number AS version, definition FROM "TemplateVersion"
    WHERE "organizationId" = ${organizationId}::uuid AND "retiredAt" IS NULL ORDER BY "templateId", number DESC`;
  return rows.map((row) => ({ ...row, origin: 'own', minPlan: 'free' }));
}

/** The newest version of each template that the organization can see. A division is locked with any of its teams. */
export async function listTemplates(reader: Reader): Promise<Shelved[]> {
  const [plan, entries] = [await planOf(reader), await listCatalogue(reader, 'template')];
  const standard = (await standardTemplates(reader)).flatMap((template) => {
    const entry = entries.find(({ id }) => id === template.id);
    const minPlan = entry?.minPlan ?? template.minPlan;
    const locked = planLock(plan, minPlan, `The template ${template.definition.name} needs`);
    return entry?.listed === false ? [] : { ...template, minPlan, locked };
  });
  const own = (await ownTemplates(reader)).map((each) => ({ ...each, locked: featureLock(plan, 'custom_templates') }));
  const all = [...own, ...standard.filter(({ id }) => !own.some((each) => each.id === id))];

  function lockOfTeams({ definition }: Template): string | null {
    for (const { name, template } of definition.kind === 'division' ? teamsIn(definition) : []) {
      const found = all.find(({ id }) => id === template);
      if (!found) return `The template of its team ${name} is no longer offered.`;
      if (found.locked) return found.locked;
    }
    return null;
  }
  return all.map((template) => ({ ...template, locked: template.locked ?? lockOfTeams(template) }));
}

type OfKind<Kind> = Extract<Definition, { kind: Kind }>;

export function templateIn<Kind extends Definition['kind']>(
  shelf: Shelved[],
  id: string,
  kind: Kind,
): Shelved<OfKind<Kind>> {
  const found = shelf.find((each) => each.id === id && each.definition.kind === kind);
  if (!found) throw new Fault('not_found', `There is no such ${kind} template. It may have been withdrawn.`);
  return found as Shelved<OfKind<Kind>>;
}

/** For making something from it, which the plan must allow. */
export function usable<Kind extends Definition['kind']>(
  shelf: Shelved[],
  id: string,
  kind: Kind,
): Template<OfKind<Kind>> {
  const { locked, ...template } = templateIn(shelf, id, kind);
  refuseIfLocked(locked);
  return template;
}
