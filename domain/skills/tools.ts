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
  return names.filter(
    (name) => !name.startsWith('mcp__') && !['none', ...Object.values(TOOLS).flat()].includes(bare(name)),
  );
}

/** The first of the skills in use that lists its tools and leaves this one out. */
export function forbiddenBy(skills: Skill[], tool: RunTool): Skill | undefined {
  return skills.find(({ tools }) => tools.length > 0 && !tools.some((name) => TOOLS[tool].includes(bare(name))));
}

const letters = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Whether a skill's list leaves out one of the seat's tools. It names one as `mcp__SERVER__TOOL`, or all as `mcp__SERVER`. */
export function withholds({ tools }: Pick<Skill, 'tools'>, tool: { server: string; name: string }): boolean {
  const allows = (listed: string): boolean => {
    const [, server = '', name = '*'] = /^mcp__(.+?)(?:__(.+))?$/.exec(listed) ?? [];
    return server !== '' && letters(server) === letters(tool.server) && (name === '*' || name === tool.name);
  };
  return tools.length > 0 && !tools.some(allows);
}
