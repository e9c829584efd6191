import type { RunEntry } from '../../domain/agent/transcript.js';
import { CODE_RULES, CODE_TOOLS } from '../../domain/search/tools.js';
import type { Skill } from '../../domain/skills/skill.js';
import { forbiddenBy, withholds } from '../../domain/skills/tools.js';
import { CALLS_FOR_TOOLS, type Toolkit, toolRules, withAliases } from '../../domain/tools/offer.js';
import type { Employee } from '../../store/employees.js';
import type { Reader } from '../../store/scope.js';
import { listReadable } from '../../store/search/readers.js';
import { listSeatTools } from '../../store/tools/seats.js';
import { TOOLS } from './tools/index.js';

type Opening = Required<Pick<RunEntry, 'messages' | 'calls'>> & Pick<RunEntry, 'toolkit' | 'readsCode'>;

/** Adds the seat's tools to a run's first entry. A rehearsal does not come here, so it has none. */
export async function withToolkit(
  reader: Reader,
  seatId: string,
  { messages, calls }: Opening,
  limits: Omit<Toolkit, 'tools'>,
  skills: Skill[] = [],
): Promise<Opening & { withheld: string[] }> {
  const withheld: string[] = [];
  const tools = (await listSeatTools(reader, seatId)).filter((tool) => {
    const skill = skills.find((each) => withholds(each, tool));
    if (skill) withheld.push(`The tool ${tool.name}, which the skill “${skill.name}” does not allow`);
    return !skill && (tool.risk === 'read' || !limits.readsOnly);
  });
  if (tools.length === 0) return { messages, calls, withheld };

  const reserved = [...TOOLS, ...CODE_TOOLS].map(({ name }) => name);
  const toolkit = { ...limits, tools: withAliases(tools, reserved) };
  return { messages: messages.toSpliced(1, 0, toolRules(toolkit)), calls: calls + CALLS_FOR_TOOLS, toolkit, withheld };
}

/** Adds the tools for code, where the seat has a repository and its skills allow documents. */
export async function withCodeTools(
  reader: Reader,
  employee: Employee,
  opening: Opening,
  skills: Skill[],
): Promise<Opening> {
  if (forbiddenBy(skills, 'documents') || (await listReadable(reader, employee)).length === 0) return opening;
  const calls = opening.calls + (opening.toolkit ? 0 : CALLS_FOR_TOOLS);
  return { ...opening, messages: opening.messages.toSpliced(1, 0, CODE_RULES), calls, readsCode: true };
}
