import { LRUCache } from 'lru-cache';
import { readSkillFolder } from '../../domain/skills/read-skill.js';
import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import { hashOf } from '../blobs.js';
import type { Reader } from '../scope.js';

export interface Parsed {
  id: string;
  skill: Skill;
  files: SkillFiles;
  /** Null for the catalogue's copy. */
  commit: string | null;
}

/** What is under a key never changes, so any process may remember what it parses to. */
const cache = new LRUCache<string, Parsed>({ max: 2000 });

function remember(key: string, id: string, files: SkillFiles, commit: string | null): Parsed {
  const parsed = { id, skill: readSkillFolder(id, files).skill, files, commit };
  cache.set(key, parsed);
  return parsed;
}

/** The caller has settled who may see the version. */
export async function parseVersion({ db }: Pick<Reader, 'db'>, versionId: string): Promise<Parsed> {
  const known = cache.get(versionId);
  if (known) return known;
  const { skill, files, commit } = await db.skillVersion.findUniqueOrThrow({
    where: { id: versionId },
    include: { skill: true },
  });
  return remember(versionId, skill.key, files as SkillFiles, commit);
}

/** The catalogue's copy of a skill. */
export function parseCopy(id: string, files: SkillFiles): Parsed {
  const key = hashOf(JSON.stringify([id, files]));
  return cache.get(key) ?? remember(key, id, files, null);
}
