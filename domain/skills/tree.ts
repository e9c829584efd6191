import { createHash } from 'node:crypto';
import { SKILLS_FOLDER } from './read-skill.js';
import { SKILL_FILE } from './skill.js';

export const MOST_OWN_SKILLS = 200;
export const MOST_TREE_ENTRIES = 50_000;

/** A file in a commit or on a disk. */
export interface TreeEntry {
  path: string;
  kind: 'file' | 'link' | 'submodule';
  size: number;
  /** What its reader finds its content by. */
  object: string;
}

export interface SkillFolder {
  id: string;
  path: string;
  /** By their paths in the folder, without those of any skill nested in it. */
  entries: TreeEntry[];
}

export const parentOf = (path: string): string => path.replace(/\/?[^/]*$/, '');
const nameOf = (path: string): string => path.replace(/.*\//s, '');

export const isSkillFile = (path: string): boolean => path.toLowerCase() === SKILL_FILE.toLowerCase();

function idOf(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.replace(/[^a-z\d]+/g, '-').replace(/^-|-$/g, '');
}

interface Search {
  /** Only what is below it counts. */
  folder: string;
  /** Names a skill that has the whole tree to itself. */
  rootName: string;
  /** Folders that held a skill before. One that has lost only its SKILL.md is broken, not removed. */
  known?: string[];
}

/** Every folder with a SKILL.md, at any depth. `skipped` says what looks like a skill and cannot be one. */
export function findSkills(
  tree: TreeEntry[],
  { folder, rootName, known = [] }: Search,
): { folders: SkillFolder[]; skipped: string[] } {
  const entries = tree.filter(
    ({ path }) => (!folder || path.startsWith(`${folder}/`)) && !path.split('/').includes('node_modules'),
  );
  const marked = entries.filter(({ path }) => isSkillFile(nameOf(path))).map(({ path }) => parentOf(path));
  const remnants = known.filter((path) => entries.some((entry) => parentOf(entry.path) === path && path));
  const roots = new Map<string, TreeEntry[]>([...remnants, ...marked].map((path) => [path, []]));

  const skipped: string[] = [];
  for (const entry of entries) {
    const parent = parentOf(entry.path);
    let root = parent;
    while (root && !roots.has(root)) root = parentOf(root);
    const owner = roots.get(root);
    const isAmongSkills = parent === folder || nameOf(parent) === SKILLS_FOLDER;
    if (owner) owner.push({ ...entry, path: root ? entry.path.slice(root.length + 1) : entry.path });
    else if (entry.kind !== 'file' && isAmongSkills && !nameOf(entry.path).includes('.'))
      skipped.push(
        `${entry.path}: It is a ${entry.kind === 'link' ? 'symbolic link' : entry.kind}, which is not followed`,
      );
  }

  const folders = new Map<string, SkillFolder>();
  for (const [path, own] of roots) {
    const id = idOf(nameOf(path) || rootName);
    const first = folders.get(id);
    if (!id || id.length > 64) skipped.push(`${path}: Name the folder with 1 to 64 Latin letters, digits and hyphens`);
    else if (first?.entries.some((entry) => isSkillFile(entry.path)))
      skipped.push(`${path}: The skill in ${first.path} has the id "${id}" already`);
    else folders.set(id, { id, path, entries: own });
  }
  return { folders: [...folders.values()], skipped };
}

export function searchOf({ folder, url }: { folder: string; url: string | null }, present: { path: string }[]): Search {
  const rootName = nameOf(url ?? 'skill').replace(/\.git$/, '');
  return { folder, rootName, known: present.map(({ path }) => path) };
}

/** Equal for equal content, wherever the folder is and whichever commit holds it. */
export function hashOf({ entries }: SkillFolder): string {
  const listing = entries.map(({ path, kind, object }) => [path, kind, object]);
  return createHash('sha256').update(JSON.stringify(listing)).digest('hex');
}
