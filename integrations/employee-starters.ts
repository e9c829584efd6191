import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { PACK_FILES } from '../domain/employee/pack.js';
import { Fault } from '../domain/errors.js';
import { packageRoot } from '../settings.js';

export interface Starter {
  kind: 'analyst' | 'team';
  name: string;
  team?: string | undefined;
}

async function claimEmpty(folder: string): Promise<void> {
  const found = await mkdir(folder, { recursive: true })
    .then(() => readdir(folder))
    .catch(({ code }: NodeJS.ErrnoException) => {
      throw new Fault('invalid', `${folder} cannot be made a folder (${code}). Choose another path.`);
    });
  // A new Git repository is the natural place for it.
  if (found.some((name) => !name.startsWith('.')))
    throw new Fault('invalid', `${folder} is not empty, and nothing is overwritten. Name a new or empty folder.`);
}

/** Copies a starter into a new or empty folder, under the employee's name. */
export async function writeStarter(folder: string, { kind, name, team }: Starter): Promise<void> {
  const starter = join(packageRoot, 'starters', kind);
  const profile = parseDocument(await readFile(join(starter, PACK_FILES.employee), 'utf8'));
  profile.set('name', name);
  if (team) profile.set('team', team);

  await claimEmpty(folder);
  const path = join(folder, PACK_FILES.employee);
  await writeFile(path, profile.toString({ lineWidth: 0 }), { flag: 'wx' });
  await cp(starter, folder, { recursive: true, force: false });
}
