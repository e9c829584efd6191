import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_PACK_FILE_BYTES, PACK_FILES, type Pack } from '../domain/employee/pack.js';
import { Fault } from '../domain/errors.js';
import { packageRoot } from '../settings.js';

export const DEFAULT_EMPLOYEE = 'ops-analyst';

const BUILTIN_FOLDER = join(packageRoot, 'employees');

export async function readEmployeeFolder(folder: string): Promise<Pack> {
  const pack: Pack = {};
  for (const file of Object.values(PACK_FILES)) {
    const found = await stat(join(folder, file)).catch(() => undefined);
    if (!found?.isFile()) continue;
    if (found.size > MAX_PACK_FILE_BYTES) throw new Fault('invalid', `${file}: It is over the limit of 200 kB`);
    pack[file] = new TextDecoder().decode(await readFile(join(folder, file)));
  }
  if (Object.keys(pack).length === 0)
    throw new Fault('invalid', `${folder} is not an employee's folder: it has no ${PACK_FILES.employee}.`);
  return pack;
}

export function builtinEmployees(): Promise<string[]> {
  return readdir(BUILTIN_FOLDER);
}

/** Undefined for a name that does not ship with Cadre. */
export async function readBuiltinEmployee(slug: string): Promise<Pack | undefined> {
  return (await builtinEmployees()).includes(slug) ? readEmployeeFolder(join(BUILTIN_FOLDER, slug)) : undefined;
}
