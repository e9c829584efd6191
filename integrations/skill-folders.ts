import { lstat, readdir, readFile, readlink, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { Fault } from '../domain/errors.js';
import type { ReadEntries } from '../domain/skills/open-folder.js';
import { within } from '../domain/skills/paths.js';
import { SKILLS_FOLDER } from '../domain/skills/read-skill.js';
import { MOST_TREE_ENTRIES, type TreeEntry } from '../domain/skills/tree.js';

const UNWALKED = ['.git', 'node_modules'];

function unreadable(path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new Fault('invalid', `${path}: It cannot be opened (${code})`);
  };
}

/** A folder as Git would list it. No symbolic link is followed. */
export async function listFolder(root: string): Promise<TreeEntry[]> {
  const entries: TreeEntry[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const name of (await readdir(join(root, folder)).catch(unreadable(folder))).sort()) {
      if (UNWALKED.includes(name)) continue;
      const [path, object] = [within(folder, name), join(root, folder, name)];
      const found = await lstat(object).catch(unreadable(path));
      if (found.isDirectory()) folders.push(path);
      else if (found.isFile() || found.isSymbolicLink())
        entries.push({ path, object, size: found.size, kind: found.isFile() ? 'file' : 'link' });
      if (entries.length + folders.length > MOST_TREE_ENTRIES)
        throw new Fault('invalid', `${root} has over 50,000 files. Name the folder that holds the skills.`);
    }
  }
  return entries;
}

export const readFromDisk: ReadEntries = (entries) =>
  Promise.all(
    entries.map(({ kind, object, path }) =>
      (kind === 'link' ? readlink(object, 'buffer') : readFile(object)).catch(unreadable(path)),
    ),
  );

/** For an employee's folder, whose files are read by their paths, and so through any link. */
export async function refuseLeavingLinks(employeeFolder: string): Promise<void> {
  const root = join(await realpath(employeeFolder), SKILLS_FOLDER);
  for (const { kind, path, object } of await listFolder(root)) {
    const target = await realpath(object).catch(() => '');
    if (target.startsWith(join(root, path.split('/')[0] ?? '') + sep) || (kind === 'file' && target === object))
      continue;
    throw new Fault(
      'invalid',
      `${SKILLS_FOLDER}/${path}: A symbolic link takes it out of the skill's folder, so it is refused`,
    );
  }
}
