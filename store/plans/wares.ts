import type { Plan } from '../../domain/plans/plans.js';
import { readSkillFolder } from '../../domain/skills/read-skill.js';
import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import type { CatalogueKind } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { listShipped } from '../skills/shipped.js';
import { standardTemplates } from '../templates/shelf.js';
import { listOffers } from './offers.js';

/** A skill or a template as the platform admin sees it, hidden or not. */
export interface Ware {
  kind: CatalogueKind;
  id: string;
  name: string;
  description: string;
  version: string;
  listed: boolean;
  minPlan: Plan;
  /** The organization that wrote it. Null for what ships. */
  source: { id: string; name: string } | null;
  /** Its author no longer offers it, so nobody else has it, listed or not. */
  withdrawn: boolean;
  files?: SkillFiles;
}

function ofSkill({ id, name, description, version, min_tier }: Skill): Omit<Ware, 'listed'> {
  return { kind: 'skill', id, name, description, version, minPlan: min_tier, source: null, withdrawn: false };
}

export async function listWares({ db }: Pick<Reader, 'db'>): Promise<Ware[]> {
  const entries = await db.catalogueEntry.findMany({
    include: { source: { select: { id: true, name: true } } },
    orderBy: { key: 'asc' },
  });
  const offers = await listOffers({ db }, { skill: { key: { in: entries.map(({ key }) => key) } } });
  const added = entries.flatMap(({ kind, key, files, source }) => {
    if (kind !== 'skill' || !source) return [];
    const withdrawn = !offers.some((offer) => offer.id === key && offer.source.id === source.id);
    return {
      ...ofSkill(readSkillFolder(key, files as SkillFiles).skill),
      source,
      withdrawn,
      files: files as SkillFiles,
    };
  });
  const templates = (await standardTemplates({ db })).map(
    ({ id, version, minPlan, definition: { name, description } }) => ({
      ...({ kind: 'template', source: null, withdrawn: false } as const),
      ...{ id, name, description, version: `${version}`, minPlan },
    }),
  );
  const skills = (await listShipped()).map(({ skill }) => ofSkill(skill));
  return [...skills, ...added, ...templates].map((ware) => {
    const entry = entries.find(({ kind, key }) => kind === ware.kind && key === ware.id);
    return {
      ...ware,
      source: entry?.source ?? null,
      listed: entry?.listed ?? true,
      minPlan: entry?.minPlan ?? ware.minPlan,
    };
  });
}
