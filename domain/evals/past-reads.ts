import { type RunEntry, turnOf } from '../agent/transcript.js';
import type { JsonObject } from '../models/json.js';
import { textOf } from '../models/request.js';
import type { CodeHit } from '../search/citation.js';
import type { PastCall } from '../tools/offer.js';

/** What a run's tools told it on the way, as the model was shown it. The oldest first. */
export function readsIn(entries: RunEntry[]): PastCall[] {
  return entries.flatMap(({ step, outside, messages }) => {
    if (!outside) return [];
    const [, turn, index] = step.split('/').map(Number);
    const call = turnOf(entries, turn as number).toolCalls[index as number];
    const tool = entries[0]?.toolkit?.tools.find(({ alias }) => alias === call?.name);
    if (!call || !tool) return [];
    const { toolId, name, server } = tool;
    // A result that is an error says so in its text.
    return { toolId, name, server, arguments: call.arguments as JsonObject, result: textOf(messages), isError: false };
  });
}

/** The code that a run looked up. Each part of a result is a citation's line, and then its text. */
export function codeReadIn(entries: RunEntry[]): CodeHit[] {
  return entries.flatMap(({ step, cited = [] }) => {
    const [result] = entries.find((each) => each.outside && step.endsWith(each.step))?.messages ?? [];
    const parts = result && 'parts' in result ? result.parts : [];
    return cited.flatMap(({ citation, label }, index) => {
      const part = parts[index];
      return citation && part && 'text' in part ? { ...citation, text: part.text.slice(label.length + 1) } : [];
    });
  });
}
