import { refuse } from '../employee/yaml-file.js';
import { Fault } from '../errors.js';
import { readSkillTests, refuseMisnamedTests, SKILL_TESTS } from '../evals/read-cases.js';
import { storable } from '../storable.js';
import { FOLDER_LIMITS, isPlainPath, resolveInside, within } from './paths.js';
import { readSkillFolder } from './read-skill.js';
import { SKILL_FILE, type Skill, type SkillFiles } from './skill.js';
import { isSkillFile, parentOf, type SkillFolder, type TreeEntry } from './tree.js';

const MOST_MESSAGES = 50;

/** The bytes of each entry, in order. Those of a symbolic link are its target. */
export type ReadEntries = (entries: TreeEntry[]) => Promise<Uint8Array[]>;

export interface Opened {
  files: SkillFiles;
  /** Null where there are problems. */
  skill: Skill | null;
  problems: string[];
  warnings: string[];
}

/** Going on without its golden tests would let a skill past them. */
export const isEssential = (path: string): boolean => isSkillFile(path) || path === SKILL_TESTS;

function textOf(bytes: Uint8Array | undefined): string | undefined {
  try {
    return bytes?.includes(0) ? undefined : new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function fitting(entries: TreeEntry[]): TreeEntry[] {
  const rank = ({ path, kind }: TreeEntry): number =>
    isEssential(path) || kind === 'link' ? 0 : /\.md$/i.test(path) ? 1 : 2;
  let room = FOLDER_LIMITS.textBytes;
  return entries
    .toSorted((a, b) => rank(a) - rank(b))
    .filter(({ kind, size }) => {
      if (kind === 'submodule' || size > Math.min(room, FOLDER_LIMITS.fileBytes)) return false;
      room -= size;
      return true;
    });
}

async function readTexts({ path: folder, entries }: SkillFolder, read: ReadEntries, into: Opened): Promise<void> {
  if (entries.length > FOLDER_LIMITS.files)
    refuse([`${folder}: It has ${entries.length} files, over the limit of ${FOLDER_LIMITS.files}`]);
  const wanted = fitting(entries);
  const texts = new Map((await read(wanted)).map((bytes, index) => [wanted[index], textOf(bytes)]));

  const problems: string[] = [];
  for (const entry of entries) {
    const { path, kind } = entry;
    const file = within(folder, path);
    let text = texts.get(entry);
    let why = texts.has(entry) ? 'It is not UTF-8 text' : 'It is over the limit of 200 kB a file, or 1 MB a skill';
    if (kind === 'link') {
      const target = text === undefined ? null : resolveInside(parentOf(path), text);
      if (target === null) {
        problems.push(`${file}: The symbolic link leaves the skill's folder, so it is refused`);
        continue;
      }
      text = texts.get(entries.find((each) => each.path === target && each.kind === 'file'));
    }
    if (kind !== 'file') why = "It does not lead to a text in the skill's folder";
    if (!isPlainPath(path))
      problems.push(`${folder}: The path ${JSON.stringify(path)} must stay inside the skill's folder`);
    else if (text !== undefined) into.files[isSkillFile(path) && !into.files[SKILL_FILE] ? SKILL_FILE : path] = text;
    else if (isEssential(path)) problems.push(`${file}: ${why}`);
    else into.warnings.push(`${file}: ${why}, and is left out`);
  }
  if (problems.length > 0) refuse(problems);
}

/** They quote the files, and one that PostgreSQL refused would stop every skill's sync. */
function asLines(messages: string[]): string[] {
  return messages.slice(0, MOST_MESSAGES).map((each) => storable(each.slice(0, 500).replace(/\p{Cc}/gu, ' ')));
}

/** One way to read a skill, whether it is in a commit or on a disk. Nothing outside its folder is ever read. */
export async function openFolder(folder: SkillFolder, read: ReadEntries): Promise<Opened> {
  const opened: Opened = { files: {}, skill: null, problems: [], warnings: [] };
  try {
    await readTexts(folder, read, opened);
    const { skill, warnings } = readSkillFolder(folder.id, opened.files, folder.path);
    refuseMisnamedTests(Object.keys(opened.files), within(folder.path, ''));
    readSkillTests(opened.files, within(folder.path, ''));
    return { ...opened, skill, warnings: asLines([...warnings, ...opened.warnings]) };
  } catch (error) {
    if (!(error instanceof Fault) || error.kind !== 'invalid') throw error;
    return { ...opened, problems: asLines(error.message.split('\n')), warnings: asLines(opened.warnings) };
  }
}
