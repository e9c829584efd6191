import { OUTAGE, type RunEntry } from '../../domain/agent/transcript.js';
import { counted } from '../../domain/report/words.js';
import { CODE_TOOLS } from '../../domain/search/tools.js';
import { HAS_NO_TOOLS, workRequest } from '../../domain/teamwork/reply.js';
import { definitionsOf } from '../../domain/tools/offer.js';
import { TASK_STEP } from '../../store/board/due.js';
import { findTaskRun } from '../../store/board/task-runs.js';
import { addEntry, listEntries } from '../../store/conversations/entries.js';
import type { Reader } from '../../store/scope.js';
import { askModel } from '../models/ask-model.js';
import type { RevisionRef, Step } from '../step.js';
import type { Services } from '../supervise.js';
import { toolsOf } from './tools/index.js';

/** What the employee's files call this work, when they give it a tier. */
export async function modelStepOf(reader: Reader, runId: string): Promise<string> {
  return (await findTaskRun(reader, runId)) ? TASK_STEP : 'answer';
}

/** Enough for a model that thinks before it writes. */
const MOST_OUTPUT_TOKENS = 4000;

/** One turn of the model. The gateway keeps a finished call under its key, so a retry does not make it again. */
export const callModel: Step<[Services, RevisionRef, turn: number]> = async (scope, { id }, services, ref, turn) => {
  const step = `callModel/${turn}`;
  const [entries, modelStep] = await Promise.all([listEntries(scope, id), modelStepOf(scope, ref.runId)]);
  const messages = entries.flatMap((entry) => (entry.step === step ? [] : entry.messages));
  const { brief, toolkit, readsCode, tier } = entries[0] ?? {};
  const seats = [...(readsCode ? CODE_TOOLS : []), ...(toolkit ? definitionsOf(toolkit) : [])];
  const asked = brief
    ? { ...workRequest(brief), tools: seats }
    : { tools: [...toolsOf(entries), ...seats], tier, maxOutputTokens: MOST_OUTPUT_TOKENS };
  const reply = await askModel(services, ref, { step: modelStep, key: step, messages, ...asked });
  if (reply.outcome === 'no_model' || reply.outcome === 'unanswered') {
    if (reply.outcome === 'no_model' || reply.mayPass) await addEntry(scope, id, OUTAGE);
    return { outcome: reply.reason, proceed: false };
  }

  if (reply.outcome === 'unusable' || (brief && seats.length === 0 && reply.toolCalls.length > 0)) {
    const unusable = 'reason' in reply ? reply.reason : HAS_NO_TOOLS;
    await addEntry(scope, id, { step, messages: [], unusable });
    return `The reply could not be used. ${unusable}`;
  }
  const { text, toolCalls, callId } = reply;
  const entry: RunEntry = { step, messages: [{ role: 'assistant', text, toolCalls, callId }] };
  await addEntry(scope, id, entry);
  return toolCalls.length > 0 ? `Asked for ${counted(toolCalls.length, 'tool')}` : 'Wrote an answer';
};
