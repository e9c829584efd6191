import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_PACK_FILE_BYTES, PACK_FILES, type Pack } from '../domain/employee/pack.js';
import { Fault } from '../domain/errors.js';
import { checkSkillCount, SKILLS_FOLDER, skillFile } from '../domain/skills/read-skill.js';
import { packageRoot } from '../settings.js';

export const DEFAULT_EMPLOYEE = 'ops-analyst';

const BUILTIN_FOLDER = join(packageRoot, 'employees');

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
  for (const file of files)
    if ((await sizeOf(join(folder, file))) === undefined) throw new Fault('invalid', `${file}: The file is missing`);
  const stray = entries.find((entry) => entry.isFile() && /^(?!readme).*\.md$/i.test(entry.name));
  if (stray) throw new Fault('invalid', `${SKILLS_FOLDER}/${stray.name}: A skill belongs in ${skillFile('<id>')}`);
  return files;
}

export async function readEmployeeFolder(folder: string): Promise<Pack> {
  const pack: Pack = {};
  for (const file of [...Object.values(PACK_FILES), ...(await skillFilesIn(folder))]) {
    const size = await sizeOf(join(folder, file));
    if (size === undefined) continue;
    if (size > MAX_PACK_FILE_BYTES) throw new Fault('invalid', `${file}: It is over the limit of 200 kB`);
    pack[file] = new TextDecoder().decode(await readFile(join(folder, file)));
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
