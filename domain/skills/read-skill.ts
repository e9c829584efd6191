import { refuse } from '../employee/yaml-file.js';
import { readFrontmatter } from './frontmatter.js';
import { withoutLeavingLinks } from './links.js';
import { checkFiles, within } from './paths.js';
import { MOST_SKILL_CHARACTERS, MOST_SKILLS, SKILL_FILE, type Skill, type SkillFiles, skillId } from './skill.js';

export const SKILLS_FOLDER = 'skills';

export const skillFile = (id: string): string => `${SKILLS_FOLDER}/${id}/SKILL.md`;

/** In the order of their ids, since a stored pack keeps no order of its own. */
export function skillIdsIn(files: Record<string, string>): string[] {
  return Object.keys(files)
    .flatMap((file) => /^skills\/([^/]+)\/SKILL\.md$/.exec(file)?.[1] ?? [])
    .sort();
}

export interface Reading {
  skill: Skill;
  /** Each with its file and line. */
  warnings: string[];
}

function referencesOf(body: string, files: SkillFiles): Skill['references'] {
  return Object.entries(files)
    .filter(([path]) => path !== SKILL_FILE && /\.(md|txt)$/i.test(path) && body.includes(path))
    .sort(([a], [b]) => body.indexOf(a) - body.indexOf(b))
    .map(([path, text]) => ({ path, text: text.replace(/\r\n?/g, '\n').trim() }));
}

/** Refuses with the file and line of each problem. `folder` is what those messages call the skill's folder. */
export function readSkillFolder(id: string, files: SkillFiles, folder = `${SKILLS_FOLDER}/${id}`): Reading {
  const file = within(folder, SKILL_FILE);
  const named = skillId.safeParse(id);
  if (named.error) refuse([`${file}: The folder's name is the skill's id. ${named.error.issues[0]?.message}`]);
  checkFiles(folder, files);
  const text = files[SKILL_FILE] ?? refuse([`${file}: The file is missing`]);

  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const opening = lines.findIndex((line) => line.trim());
  const closing = lines.findIndex((line, index) => index > opening && line.trimEnd() === '---');
  if (lines[opening]?.trim() !== '---' || closing < 0)
    refuse([`${file}:1: It must begin with YAML frontmatter, between two lines of ---`]);

  // Text copied from a web page has no-break spaces, which are no spaces to YAML.
  const frontmatter = lines.slice(0, closing).with(opening, '').join('\n').replaceAll('\u00a0', ' ');
  const { fields, isOpen, warnings } = readFrontmatter(file, id, frontmatter);
  if (text.length > MOST_SKILL_CHARACTERS) {
    if (!isOpen) refuse([`${file}: It is over the limit of 40,000 characters. Split it`]);
    warnings.push(`${file}:1: It is over 40,000 characters. A run is given as much as its budget allows`);
  }

  const written = lines.slice(closing + 1).join('\n');
  if (!written.trim()) refuse([`${file}:${closing + 1}: Write the skill's instructions below the frontmatter`]);
  const { body, leaving } = withoutLeavingLinks(written);
  const links = leaving.map(
    ({ line, href }) =>
      `${file}:${closing + 1 + line}: The link to ${href} leaves the skill's folder, so it is refused`,
  );
  // Published skills often point at their neighbours, and are of use without them.
  if (!isOpen && links.length > 0) refuse(links);
  return {
    skill: { ...fields, id, body: body.trim(), references: referencesOf(body, files) },
    warnings: [...warnings, ...links],
  };
}

export function checkSkillCount(count: number): void {
  if (count > MOST_SKILLS) refuse([`${SKILLS_FOLDER}: There are ${count} skills, over the limit of ${MOST_SKILLS}`]);
}

/** The skills among a folder's files. Each problem names its file and line. */
export function readSkills(files: Record<string, string>): Skill[] {
  const ids = skillIdsIn(files);
  checkSkillCount(ids.length);
  return ids.map((id) => readSkillFolder(id, { [SKILL_FILE]: files[skillFile(id)] ?? '' }).skill);
}
