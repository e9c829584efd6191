import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import { PACK_FILES, type Pack, validatePack } from '../domain/employee/pack.js';
import { Fault } from '../domain/errors.js';
import { readEmployeeFolder } from '../integrations/employee-folders.js';

export interface Folder {
  slug: string;
  pack: Pack;
  warnings: string[];
}

/** It goes into commands and the portal's addresses. */
export function slugOf(folder: string): string {
  const slug = basename(folder);
  if (/^[a-z\d][\w-]{0,63}$/i.test(slug)) return slug;
  throw new Fault(
    'invalid',
    `"${slug}" cannot be an employee's name. Name the folder with letters, digits and hyphens.`,
  );
}

/** All that can be checked without a database. A file under a wrong name would otherwise set nothing, in silence. */
export async function readToApply(folder: string): Promise<Folder> {
  const names = await readdir(folder).catch(() => {
    throw new Fault('invalid', `There is no folder ${folder}. To start one, run cadre employee new.`);
  });
  const pack = await readEmployeeFolder(folder);
  validatePack(pack);
  const unread = names.filter((name) => /^(?!readme|\.).*\.(ya?ml|md)$/i.test(name) && !(name in pack));
  const known = Object.values(PACK_FILES).join(', ');
  return { slug: slugOf(folder), pack, warnings: unread.map((name) => `${name} sets nothing. Cadre reads ${known}.`) };
}
