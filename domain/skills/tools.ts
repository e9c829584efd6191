import type { Skill } from './skill.js';

/** What a run on a task can use beside the task itself, with the names that the open format's skills give each. */
const TOOLS = {
  documents: ['documents', 'read', 'grep', 'glob'],
  board: ['board'],
  question: ['question', 'askuserquestion'],
};

export type RunTool = keyof typeof TOOLS;

const bare = (name: string): string => name.replace(/\(.*/s, '').toLowerCase();

export function unknownTools(names: string[]): string[] {
  return names.filter((name) => !['none', ...Object.values(TOOLS).flat()].includes(bare(name)));
}

/** The first of the skills in use that lists its tools and leaves this one out. */
export function forbiddenBy(skills: Skill[], tool: RunTool): Skill | undefined {
  return skills.find(({ tools }) => tools.length > 0 && !tools.some((name) => TOOLS[tool].includes(bare(name))));
}
