import type { Pack } from '../../domain/employee/pack.js';
import { filesUnder } from '../../domain/evals/read-cases.js';
import { skillIdsOf } from '../../domain/skills/match.js';
import { SKILLS_FOLDER } from '../../domain/skills/read-skill.js';
import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import { type Employee, listEmployees } from '../employees.js';
import type { Reader } from '../scope.js';
import { listLayers } from './library.js';
import { listOwnSkills, type Version } from './versions.js';

export const SKILL_ORIGINS = ['own', 'folder', 'catalogue', 'shipped'] as const;

interface Layer {
  id: string;
  skill: Skill;
  files: SkillFiles;
  origin: (typeof SKILL_ORIGINS)[number];
  locked: string | null;
}

export interface Shelved {
  id: string;
  /** Undefined for an own skill that was removed, or has never passed, unless another has its id. */
  inUse: Layer | undefined;
  /** What an own version takes the place of. */
  original: Layer | undefined;
  latest: Version | undefined;
  removed: boolean;
  users: Employee[];
}

function layersOf({ config, version }: Employee): Layer[] {
  return config.skills.map((skill) => ({
    id: skill.id,
    skill,
    files: filesUnder(version.files as Pack, `${SKILLS_FOLDER}/${skill.id}`),
    origin: 'folder',
    locked: null,
  }));
}

/** The library, with the skills in the folders of those teams' employees, and with what is not in use. */
export async function listShelf(reader: Reader, teamIds: string[]): Promise<Shelved[]> {
  const employees = (await listEmployees(reader)).filter(({ teamId }) => teamIds.includes(teamId));
  // Read before the layers, so that a version is never called live beside its predecessor's files.
  const own = await listOwnSkills(reader);
  const layers = [...(await listLayers(reader)), ...employees.flatMap(layersOf)];
  const ids = new Set([...layers.map(({ id }) => id), ...own.map(({ key }) => key)]);
  return [...ids].sort().map((id) => {
    const same = layers.filter((layer) => layer.id === id);
    const original = same.find(({ origin }) => origin !== 'own');
    const record = own.find(({ key }) => key === id);
    return {
      id,
      inUse: same.find(({ origin }) => origin === 'own') ?? original,
      original,
      latest: record?.newest,
      removed: Boolean(record?.removedAt),
      users: employees.filter(({ config }) => skillIdsOf(config).includes(id)),
    };
  });
}
