import { z } from 'zod';
import type { Figure } from '../../domain/agent/figures.js';
import type { Library } from '../../domain/agent/library.js';
import { type RunEntry, roomForResult, turnOf, untrusted } from '../../domain/agent/transcript.js';
import { Fault } from '../../domain/errors.js';
import type { Part, ToolCall } from '../../domain/models/request.js';
import { partOf, sheetOfFigures } from '../../domain/prose/derived.js';
import { describeSheet } from '../../domain/prose/sheet.js';
import { CODE_TOOLS } from '../../domain/search/tools.js';
import type { Settings } from '../../settings.js';
import { putBlobs } from '../../store/blobs.js';
import { addEntry, listEntries } from '../../store/conversations/entries.js';
import { openLibrary } from '../../store/conversations/library.js';
import type { Step } from '../step.js';
import { callCodeTool } from './call-code-tool.js';
import { type CallContext, callSeatTool } from './call-seat-tool.js';
import { toolsOf } from './tools/index.js';
import type { ToolResult } from './tools/tool.js';

/** The model's own mistakes go back to it as the result, so that it can put them right. */
async function run(
  { name, arguments: given }: ToolCall,
  context: CallContext,
  library: Library | null,
): Promise<ToolResult> {
  const mistake = (advice: string): ToolResult => ({
    advice,
    outcome: 'The model called a tool wrongly, and was told how',
  });
  const kit = context.entries[0]?.toolkit;
  const assigned = kit?.tools.find(({ alias }) => alias === name);
  if (kit && assigned) return callSeatTool(context, kit, assigned, given);

  const forCode = context.entries[0]?.readsCode ? CODE_TOOLS : [];
  if (forCode.some((each) => each.name === name)) return callCodeTool(context, { name, arguments: given });

  const own = toolsOf(context.entries);
  const tool = own.find((each) => each.name === name);
  if (!tool || !library) {
    const names = [
      ...(library ? own : forCode).map((each) => each.name),
      ...(kit?.tools ?? []).map(({ alias }) => alias),
    ];
    return mistake(`There is no such tool. The tools are: ${names.join(', ')}.`);
  }
  const parsed = tool.parameters.safeParse(given);
  if (!parsed.success) return mistake(`The arguments do not fit the tool.\n${z.prettifyError(parsed.error)}`);
  try {
    return await tool.run(parsed.data, { ...context, library });
  } catch (error) {
    if (error instanceof Fault && (error.kind === 'invalid' || error.kind === 'not_found'))
      return mistake(error.message);
    throw error;
  }
}

/** The lines that tell the model of the figures that a tool found. */
function factsOf({ latest }: Library, entries: RunEntry[], figures: Figure[]): string[] {
  const sheet = sheetOfFigures(latest.config.scorecard, [
    ...entries.flatMap((entry) => entry.figures ?? []),
    ...figures,
  ]);
  return describeSheet(partOf(sheet, figures)).flatMap((part) => ('text' in part ? part.text : []));
}

/** The run does not proceed past a call that it proposes. */
export const callTool: Step<[Settings, turn: number, index: number]> = async (
  scope,
  revision,
  settings,
  turn,
  index,
) => {
  const step = `callTool/${turn}/${index}`;
  const all = await listEntries(scope, revision.id);
  const library = all[0]?.brief ? null : await openLibrary(scope, revision);
  const entries = all.filter((entry) => entry.step !== step);
  const call = turnOf(entries, turn).toolCalls[index] as ToolCall;
  const {
    outcome,
    text = '',
    parts: fitted,
    advice,
    ...findings
  } = await run(call, { scope, settings, revision, entries, step }, library);

  const room = roomForResult(entries);
  const facts = library ? factsOf(library, entries, findings.figures ?? []) : [];
  const whole = [...facts, text].filter(Boolean).join('\n');
  const { parts, isCut } = fitted ? { parts: fitted, isCut: false } : untrusted(whole, room);
  const said: Part[] = advice
    ? [{ kind: 'prose', text: advice }]
    : parts.length > 0
      ? []
      : [{ kind: 'wording', text: 'Nothing was found.' }];
  await addEntry(scope, revision.id, {
    step,
    ...findings,
    messages: [{ role: 'tool', toolCallId: call.id, parts: [...parts, ...said] }],
    whole: isCut ? (await putBlobs(scope, [whole]))[0] : undefined,
  });
  if (findings.proposed) return { outcome, proceed: false };
  return isCut ? `${outcome}. The model was given a part of it` : outcome;
};
