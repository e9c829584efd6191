import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { PACK_FILES, validatePack } from '../domain/employee/pack.js';
import { Fault } from '../domain/errors.js';
import { folderSkillTrials, packEntries, skillTrials, trialsOf } from '../domain/evals/plan.js';
import { readEvalPack } from '../domain/evals/read-cases.js';
import type { Plan } from '../domain/evals/trial.js';
import { readSkillFolder, SKILLS_FOLDER } from '../domain/skills/read-skill.js';
import { SKILL_FILE } from '../domain/skills/skill.js';
import { readEmployeeFolder } from '../integrations/employee-folders.js';
import { rateAnew } from '../integrations/evals/rate-anew.js';
import { packageRoot } from '../settings.js';
import { listShipped } from '../store/skills/shipped.js';

export interface Tested extends Pick<Plan, 'trials' | 'passRate'> {
  kind: 'employee' | 'skill';
  name: string;
}

const MOST_DEPTH = 3;

const isEmployee = (folder: string): boolean => existsSync(join(folder, PACK_FILES.employee));

async function foldersIn(folder: string, depth = 0): Promise<string[]> {
  if (isEmployee(folder) || existsSync(join(folder, SKILL_FILE))) return [folder];
  const entries = depth < MOST_DEPTH ? await readdir(folder, { withFileTypes: true }).catch(() => []) : [];
  const inner = entries.filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name));
  return (await Promise.all(inner.map(({ name }) => foldersIn(join(folder, name), depth + 1)))).flat().sort();
}

/** The folders of employees and skills at or below one. Without one, those that ship with Cadre. */
export async function findFolders(given?: string): Promise<string[]> {
  const roots = given ? [resolve(given)] : ['employees', SKILLS_FOLDER].map((name) => join(packageRoot, name));
  const folders = (await Promise.all(roots.map((root) => foldersIn(root)))).flat();
  if (folders.length > 0) return folders;
  throw new Fault(
    'invalid',
    `${given} holds no ${PACK_FILES.employee} and no ${SKILL_FILE}. For a hired employee, use --employee.`,
  );
}

/** Its instructions, its tests and the texts that it may refer to. */
async function readSkill(folder: string): Promise<Tested> {
  const name = basename(folder);
  const files: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && /\.(md|txt|yaml)$/i.test(entry.name))
      files[path.slice(folder.length + 1).replaceAll(sep, '/')] = await readFile(path, 'utf8');
  }
  const trials = skillTrials(readSkillFolder(name, files, name).skill, files, undefined, `${name}/`);
  return { kind: 'skill', name, trials, passRate: 1 };
}

export async function readTested(folder: string): Promise<Tested> {
  if (!isEmployee(folder)) return readSkill(folder);
  const pack = await readEmployeeFolder(folder);
  const config = validatePack(pack);
  const named = (await listShipped()).filter(
    ({ id }) => config.employee.skills?.includes(id) && !config.skills.some((own) => own.id === id),
  );
  const skills = [...config.skills, ...named.map(({ skill }) => skill)];
  const trials = [...trialsOf(packEntries(pack), { ...config, skills }), ...folderSkillTrials(pack)];
  return { kind: 'employee', name: basename(folder), trials, passRate: readEvalPack(pack).acceptance.passRate };
}

/** Gives the ids of the cases that it rewrote. */
export async function updateFolder(folder: string): Promise<string[]> {
  if (!isEmployee(folder)) return [];
  const before = await readEmployeeFolder(folder);
  const { pack, updated } = await rateAnew(before, validatePack(before));
  for (const [file, text] of Object.entries(pack)) if (text !== before[file]) await writeFile(join(folder, file), text);
  return updated;
}
