import { z } from 'zod';
import { roomForResult, turnOf, untrusted } from '../../domain/agent/transcript.js';
import { Fault } from '../../domain/errors.js';
import type { Part, ToolCall } from '../../domain/models/request.js';
import { partOf, sheetOfFigures } from '../../domain/prose/derived.js';
import { describeSheet } from '../../domain/prose/sheet.js';
import { putBlobs } from '../../store/blobs.js';
import { addEntry, listEntries } from '../../store/conversations/entries.js';
import { openLibrary } from '../../store/conversations/library.js';
import type { Step } from '../step.js';
import { TOOLS } from './tools/index.js';
import type { ToolContext, ToolResult } from './tools/tool.js';

/** The model's own mistakes go back to it as the result, so that it can put them right. */
async function run({ name, arguments: given }: ToolCall, context: ToolContext): Promise<ToolResult> {
  const mistake = (advice: string): ToolResult => ({
    advice,
    outcome: 'The model called a tool wrongly, and was told how',
  });
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) return mistake(`There is no such tool. The tools are: ${TOOLS.map((each) => each.name).join(', ')}.`);
  const parsed = tool.parameters.safeParse(given);
  if (!parsed.success) return mistake(`The arguments do not fit the tool.\n${z.prettifyError(parsed.error)}`);
  try {
    return await tool.run(parsed.data, context);
  } catch (error) {
    if (error instanceof Fault && (error.kind === 'invalid' || error.kind === 'not_found'))
      return mistake(error.message);
    throw error;
  }
}

export const callTool: Step<[turn: number, index: number]> = async (scope, revision, turn, index) => {
  const step = `callTool/${turn}/${index}`;
  const [all, library] = await Promise.all([listEntries(scope, revision.id), openLibrary(scope, revision)]);
  const entries = all.filter((entry) => entry.step !== step);
  const call = turnOf(entries, turn).toolCalls[index] as ToolCall;
  const { outcome, text = '', advice, ...findings } = await run(call, { scope, revision, library, entries });

  const { figures = [] } = findings;
  const sheet = sheetOfFigures(library.latest.config.scorecard, [
    ...entries.flatMap((entry) => entry.figures ?? []),
    ...figures,
  ]);
  const room = roomForResult(entries);
  const facts = describeSheet(partOf(sheet, figures)).flatMap((part) => ('text' in part ? part.text : []));
  const whole = [...facts, text].filter(Boolean).join('\n');
  const { parts, isCut } = untrusted(whole, room);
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
  return isCut ? `${outcome}. The model was given a part of it` : outcome;
};
