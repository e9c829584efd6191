import { readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { readSkillFolder, SKILLS_FOLDER } from '../../domain/skills/read-skill.js';
import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import { packageRoot } from '../../settings.js';

const FOLDER = join(packageRoot, SKILLS_FOLDER);

interface Shipped {
  id: string;
  skill: Skill;
  files: SkillFiles;
}

async function readOne(id: string): Promise<Shipped> {
  const files: SkillFiles = {};
  for (const path of (await readdir(join(FOLDER, id), { recursive: true })).sort()) {
    const file = join(FOLDER, id, path);
    if ((await stat(file)).isFile()) files[path.replaceAll(sep, '/')] = await readFile(file, 'utf8');
  }
  return { id, skill: readSkillFolder(id, files).skill, files };
}

let shipped: Shipped[] | undefined;

/** The skills in Cadre's own package. They are read at their first use, so that a start need not wait for them. */
export async function listShipped(): Promise<Shipped[]> {
  if (shipped) return shipped;
  const folders = (await readdir(FOLDER, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  shipped = await Promise.all(folders.map(({ name }) => readOne(name)));
  return shipped;
}
