import { locate, problemsOf, readYaml, refuse } from '../employee/yaml-file.js';
import { frontmatterSchema, MOST_SKILL_CHARACTERS, MOST_SKILLS, type Skill, skillId } from './skill.js';

export const SKILLS_FOLDER = 'skills';

export const skillFile = (id: string): string => `${SKILLS_FOLDER}/${id}/SKILL.md`;

/** In the order of their ids, since a stored pack keeps no order of its own. */
export function skillIdsIn(files: Record<string, string>): string[] {
  return Object.keys(files)
    .flatMap((file) => /^skills\/([^/]+)\/SKILL\.md$/.exec(file)?.[1] ?? [])
    .sort();
}

function readSkill(id: string, text: string): Skill {
  const file = skillFile(id);
  const folder = skillId.safeParse(id);
  if (folder.error) refuse([`${file}: The folder's name is the skill's id. ${folder.error.issues[0]?.message}`]);
  if (text.length > MOST_SKILL_CHARACTERS) refuse([`${file}: It is over the limit of 40,000 characters. Split it`]);
  if (text.includes('\0')) refuse([`${file}: It is not plain text. Save it as UTF-8`]);

  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const opening = lines.findIndex((line) => line.trim());
  const closing = lines.findIndex((line, index) => index > opening && line.trimEnd() === '---');
  if (lines[opening]?.trim() !== '---' || closing < 0)
    refuse([`${file}:1: It must begin with YAML frontmatter, between two lines of ---`]);

  // As text, or version 1.10 would be read as 1.1.
  const yaml = readYaml(file, lines.slice(0, closing).with(opening, '').join('\n'), 'failsafe');
  const { data, error } = frontmatterSchema.safeParse(yaml.value);
  if (error) refuse(problemsOf(error).map((problem) => locate(file, yaml, problem)));
  if ((data.id ?? id) !== id)
    refuse([locate(file, yaml, { path: ['id'], message: `It must be the name of its folder, "${id}"` })]);

  const body = lines
    .slice(closing + 1)
    .join('\n')
    .trim();
  if (!body) refuse([`${file}:${closing + 1}: Write the skill's instructions below the frontmatter`]);
  return { ...data, id, body };
}

export function checkSkillCount(count: number): void {
  if (count > MOST_SKILLS) refuse([`${SKILLS_FOLDER}: There are ${count} skills, over the limit of ${MOST_SKILLS}`]);
}

/** The skills among a folder's files. Each problem names its file and line. */
export function readSkills(files: Record<string, string>): Skill[] {
  const ids = skillIdsIn(files);
  checkSkillCount(ids.length);
  return ids.map((id) => readSkill(id, files[skillFile(id)] ?? ''));
}
