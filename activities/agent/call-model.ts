import type { RunEntry } from '../../domain/agent/transcript.js';
import { counted } from '../../domain/report/words.js';
import { addEntry, listEntries } from '../../store/conversations/entries.js';
import { askModel } from '../models/ask-model.js';
import type { RevisionRef, Step } from '../step.js';
import type { Services } from '../supervise.js';
import { TOOLS } from './tools/index.js';

/** What the employee's files call this work, when they give it a tier. */
export const MODEL_STEP = 'answer';

/** Enough for a model that thinks before it writes. */
const MOST_OUTPUT_TOKENS = 4000;

/** One turn of the model. The gateway keeps a finished call under its key, so a retry does not make it again. */
export const callModel: Step<[Services, RevisionRef, turn: number]> = async (scope, { id }, services, ref, turn) => {
  const step = `callModel/${turn}`;
  const messages = (await listEntries(scope, id)).flatMap((entry) => (entry.step === step ? [] : entry.messages));
  const request = { step: MODEL_STEP, key: step, messages, tools: TOOLS, maxOutputTokens: MOST_OUTPUT_TOKENS };
  const reply = await askModel(services, ref, request);
  if (reply.outcome === 'no_model' || reply.outcome === 'unanswered') return { outcome: reply.reason, proceed: false };

  if (reply.outcome === 'unusable') {
    await addEntry(scope, id, { step, messages: [], unusable: reply.reason });
    return `The reply could not be used. ${reply.reason}`;
  }
  const { text, toolCalls, callId } = reply;
  const entry: RunEntry = { step, messages: [{ role: 'assistant', text, toolCalls, callId }] };
  await addEntry(scope, id, entry);
  return toolCalls.length > 0 ? `Asked for ${counted(toolCalls.length, 'tool')}` : 'Wrote an answer';
};
