import type { RunEntry } from '../../domain/agent/transcript.js';
import type { Skill } from '../../domain/skills/skill.js';
import { withholds } from '../../domain/skills/tools.js';
import { CALLS_FOR_TOOLS, type Toolkit, toolRules, withAliases } from '../../domain/tools/offer.js';
import type { Reader } from '../../store/scope.js';
import { listSeatTools } from '../../store/tools/seats.js';
import { TOOLS } from './tools/index.js';

type Opening = Required<Pick<RunEntry, 'messages' | 'calls'>> & Pick<RunEntry, 'toolkit'>;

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

  const reserved = TOOLS.map(({ name }) => name);
  const toolkit = { ...limits, tools: withAliases(tools, reserved) };
  return { messages: messages.toSpliced(1, 0, toolRules(toolkit)), calls: calls + CALLS_FOR_TOOLS, toolkit, withheld };
}
