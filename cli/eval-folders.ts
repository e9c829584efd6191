import { existsSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { PACK_FILES, validatePack } from '../domain/employee/pack.js';
import { Fault } from '../domain/errors.js';
import { folderSkillTrials, packEntries, skillTrials, trialsOf } from '../domain/evals/plan.js';
import { readEvalPack } from '../domain/evals/read-cases.js';
import type { Plan } from '../domain/evals/trial.js';
import { openFolder } from '../domain/skills/open-folder.js';
import { SKILLS_FOLDER } from '../domain/skills/read-skill.js';
import { SKILL_FILE, type Skill } from '../domain/skills/skill.js';
import { findSkills, isSkillFile } from '../domain/skills/tree.js';
import { readEmployeeFolder } from '../integrations/employee-folders.js';
import { rateAnew } from '../integrations/evals/rate-anew.js';
import { listFolder, readFromDisk } from '../integrations/skill-folders.js';
import { packageRoot } from '../settings.js';

export interface Tested extends Pick<Plan, 'trials' | 'passRate'> {
  kind: 'employee' | 'skill';
  name: string;
}

const MOST_DEPTH = 3;

const isEmployee = (folder: string): boolean => existsSync(join(folder, PACK_FILES.employee));

async function foldersIn(folder: string, depth = 0): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  if (isEmployee(folder) || entries.some(({ name }) => isSkillFile(name))) return [folder];
  if (depth === MOST_DEPTH) return [];
  const inner = entries.filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name));
  return (await Promise.all(inner.map(({ name }) => foldersIn(join(folder, name), depth + 1)))).flat().sort();
}

/** The folders of employees and skills at or below one. Without one, those that ship with Cadre. */
export async function findFolders(given?: string): Promise<string[]> {
  const roots = given
    ? [resolve(isSkillFile(basename(given)) ? dirname(given) : given)]
    : ['employees', SKILLS_FOLDER].map((name) => join(packageRoot, name));
  const folders = (await Promise.all(roots.map((root) => foldersIn(root)))).flat();
  if (folders.length > 0) return folders;
  throw new Fault(
    'invalid',
    `${given} holds no ${PACK_FILES.employee} and no ${SKILL_FILE}. For a hired employee, use --employee.`,
  );
}

/** As a push of it would be read. */
async function readSkill(root: string): Promise<Tested> {
  const [folder] = findSkills(await listFolder(root), { folder: '', rootName: basename(root) }).folders.filter(
    ({ path }) => !path,
  );
  if (!folder) throw new Fault('invalid', 'Name the folder with 1 to 64 Latin letters, digits and hyphens');
  const { skill, files, problems } = await openFolder(folder, readFromDisk);
  if (!skill) throw new Fault('invalid', problems.join('\n'));
  return { kind: 'skill', name: skill.id, trials: skillTrials(skill, files), passRate: 1 };
}

/** `library` has the skills that an employee may name beside those in its folder. */
export async function readTested(folder: string, library: Skill[]): Promise<Tested> {
  if (!isEmployee(folder)) return readSkill(folder);
  const name = basename(folder);
  const pack = await readEmployeeFolder(folder);
  const config = validatePack(pack);
  const skills = [...config.skills];
  for (const id of config.employee.skills ?? []) {
    const found = [...skills, ...library].find((skill) => skill.id === id);
    if (!found)
      console.error(`The cases of ${name} run without its skill ${id}. With --employee, your own skills are found.`);
    else if (!skills.includes(found)) skills.push(found);
  }
  const trials = [...trialsOf(packEntries(pack), { ...config, skills }), ...folderSkillTrials(pack)];
  return { kind: 'employee', name, trials, passRate: readEvalPack(pack).acceptance.passRate };
}

/** Gives the ids of the cases that it rewrote. */
export async function updateFolder(folder: string): Promise<string[]> {
  if (!isEmployee(folder)) return [];
  const before = await readEmployeeFolder(folder);
  const { pack, updated } = await rateAnew(before, validatePack(before));
  for (const [file, text] of Object.entries(pack)) if (text !== before[file]) await writeFile(join(folder, file), text);
  return updated;
}
