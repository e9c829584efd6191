import { lockOf } from '../../domain/plans/locks.js';
import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import { listCatalogue } from '../plans/catalogue.js';
import { planOf } from '../plans/entitlements.js';
import type { Reader } from '../scope.js';
import { parseCopy, parseVersion } from './parsed.js';
import { listShipped } from './shipped.js';

export interface LibrarySkill {
  id: string;
  skill: Skill;
  files: SkillFiles;
  origin: 'shipped' | 'catalogue' | 'own';
  /** Of an own skill alone. */
  commit: string | null;
  /** Why the organization's plan does not allow it. */
  locked: string | null;
}

type Entry = Omit<LibrarySkill, 'locked'>;

async function listOwn({ db, organizationId }: Reader): Promise<Entry[]> {
  const live = await db.skillVersion.findMany({ where: { organizationId, status: 'live' }, select: { id: true } });
  const entries: Entry[] = [];
  for (const { id } of live) {
    const { skill, ...version } = await parseVersion({ db }, id);
    entries.push({ ...version, skill: { ...skill, commit: version.commit ?? undefined }, origin: 'own' });
  }
  return entries;
}

/** What ships, as the platform admin has curated it. */
async function listPublic(reader: Reader): Promise<Entry[]> {
  const entries = new Map<string, Entry>(
    (await listShipped()).map((each) => [each.id, { ...each, origin: 'shipped', commit: null }]),
  );
  for (const { id, listed, minPlan, files } of await listCatalogue(reader)) {
    const entry: Entry | undefined = files ? { ...parseCopy(id, files), origin: 'catalogue' } : entries.get(id);
    if (!entry || !listed) entries.delete(id);
    else entries.set(id, { ...entry, skill: { ...entry.skill, min_tier: minPlan ?? entry.skill.min_tier } });
  }
  return [...entries.values()];
}

/** With the public skills that own ones take the place of, which come first. */
export async function listLayers(reader: Reader): Promise<LibrarySkill[]> {
  const plan = await planOf(reader);
  const entries = [...(await listPublic(reader)), ...(await listOwn(reader))];
  return entries.map((entry) => ({ ...entry, locked: lockOf(plan, entry.skill, entry.origin) }));
}

/** All that one organization can see, by id. Its own skill takes the place of a public one. */
export async function listLibrary(reader: Reader): Promise<LibrarySkill[]> {
  const byId = new Map((await listLayers(reader)).map((entry) => [entry.id, entry]));
  return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}
