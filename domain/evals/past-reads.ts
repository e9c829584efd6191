import { type RunEntry, turnOf } from '../agent/transcript.js';
import type { JsonObject } from '../models/json.js';
import { textOf } from '../models/request.js';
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
