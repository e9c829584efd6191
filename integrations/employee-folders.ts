import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { MAX_PACK_FILE_BYTES, PACK_FILES, type Pack } from '../domain/employee/pack.js';
import { withLineFeeds } from '../domain/employee/yaml-file.js';
import { Fault } from '../domain/errors.js';
import { EVALS_FOLDER, refuseMisnamedTests, SKILL_TESTS } from '../domain/evals/read-cases.js';
import { checkSkillCount, SKILLS_FOLDER, skillFile } from '../domain/skills/read-skill.js';
import { packageRoot } from '../settings.js';
import { refuseLeavingLinks } from './skill-folders.js';

export const DEFAULT_EMPLOYEE = 'ops-analyst';

const BUILTIN_FOLDER = join(packageRoot, 'employees');

const EVAL_FILE = /^evals\/([^/]+\.yaml|inputs\/[^/]+\/[^/]+\.csv)$/;
const MOST_EVAL_FILES = 100;

/** Undefined where there is no such file. */
async function sizeOf(path: string): Promise<number | undefined> {
  const found = await stat(path).catch(() => undefined);
  return found?.isFile() ? found.size : undefined;
}

/** A skill that is saved in the wrong place is refused, or the employee would work without it and nobody would know. */
async function skillFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(join(folder, SKILLS_FOLDER), { withFileTypes: true }).catch(() => []);
  const files = entries
    .filter((entry) => !entry.name.startsWith('.') && !entry.isFile())
    .map(({ name }) => skillFile(name));
  checkSkillCount(files.length);
  if (entries.length > 0) await refuseLeavingLinks(folder);
  for (const file of files)
    if ((await sizeOf(join(folder, file))) === undefined) throw new Fault('invalid', `${file}: The file is missing`);
  const stray = entries.find((entry) => entry.isFile() && /^(?!readme).*\.md$/i.test(entry.name));
  if (stray) throw new Fault('invalid', `${SKILLS_FOLDER}/${stray.name}: A skill belongs in ${skillFile('<id>')}`);
  return files;
}

/** The cases, their inputs, and the golden tests of its skills. */
async function evalFilesIn(folder: string, skillFiles: string[]): Promise<string[]> {
  const found = await readdir(join(folder, EVALS_FOLDER), { recursive: true }).catch(() => []);
  const paths = found.map((path) => `${EVALS_FOLDER}/${path.replaceAll(sep, '/')}`).sort();
  const stray = paths.find((path) => /\.(ya?ml|csv|xlsx)$/i.test(path) && !EVAL_FILE.test(path));
  if (stray)
    throw new Fault(
      'invalid',
      `${stray}: Cases belong in evals/<name>.yaml, and their exports in evals/inputs/<name>/<file>.csv`,
    );
  for (const skill of skillFiles.map(dirname)) refuseMisnamedTests(await readdir(join(folder, skill)), `${skill}/`);
  const files = paths.filter((path) => EVAL_FILE.test(path));
  if (files.length > MOST_EVAL_FILES)
    throw new Fault('invalid', `${EVALS_FOLDER}: It has ${files.length} files, over the limit of ${MOST_EVAL_FILES}`);
  return [...files, ...skillFiles.map((file) => file.replace(/[^/]+$/, SKILL_TESTS))];
}

export async function readEmployeeFolder(folder: string): Promise<Pack> {
  const pack: Pack = {};
  const skillFiles = await skillFilesIn(folder);
  for (const file of [...Object.values(PACK_FILES), ...skillFiles, ...(await evalFilesIn(folder, skillFiles))]) {
    const size = await sizeOf(join(folder, file));
    if (size === undefined) continue;
    if (size > MAX_PACK_FILE_BYTES) throw new Fault('invalid', `${file}: It is over the limit of 200 kB`);
    pack[file] = withLineFeeds(new TextDecoder().decode(await readFile(join(folder, file))));
  }
  if (Object.keys(pack).length === 0)
    throw new Fault('invalid', `${folder} is not an employee's folder: it has no ${PACK_FILES.employee}.`);
  return pack;
}

export async function builtinEmployees(): Promise<string[]> {
  const names = await readdir(BUILTIN_FOLDER);
  const sizes = await Promise.all(names.map((name) => sizeOf(join(BUILTIN_FOLDER, name, PACK_FILES.employee))));
  return names.filter((_, index) => sizes[index] !== undefined);
}

/** Undefined for a name that does not ship with Cadre. */
export async function readBuiltinEmployee(slug: string): Promise<Pack | undefined> {
  return (await builtinEmployees()).includes(slug) ? readEmployeeFolder(join(BUILTIN_FOLDER, slug)) : undefined;
}
