import { turnOf } from '../../domain/agent/transcript.js';
import type { Sequel } from '../../domain/work.js';
import { getEntry } from '../../store/conversations/entries.js';
import { hasModel } from '../models/ask-model.js';
import { asActivity, type RevisionRef } from '../step.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { answerFromFacts } from './answer-from-facts.js';
import { assembleContext } from './assemble.js';
import { callModel, MODEL_STEP } from './call-model.js';
import { callTool } from './call-tool.js';
import { checkAnswer } from './check-answer.js';
import { failAgentRun, reply, sequelOf } from './conclude.js';

export function agentActivities(services: Services) {
  const assemble = asActivity(services, 'assembleContext', assembleContext);
  const storeReply = asActivity(services, 'reply', reply);
  const entryOf = (ref: RevisionRef, step: string): ReturnType<typeof getEntry> =>
    supervise(services, () => getEntry(scopeOf(services, ref), ref.revisionId, step));

  return {
    /** The first activity. Gives how many calls of a model and its tools the run may make: none without a model. */
    async assembleContext(ref: RevisionRef): Promise<number> {
      await assemble(ref, await supervise(services, () => hasModel(services, ref, MODEL_STEP)));
      return (await entryOf(ref, 'assembleContext'))?.calls ?? 0;
    },
    /** Gives how many tools the model asked for, or null if no model answered. */
    async callModel(ref: RevisionRef, turn: number): Promise<number | null> {
      await asActivity(services, `callModel/${turn}`, callModel)(ref, services, ref, turn);
      const entry = await entryOf(ref, `callModel/${turn}`);
      return entry && turnOf([entry], turn).toolCalls.length;
    },
    callTool: (ref: RevisionRef, turn: number, index: number): Promise<boolean> =>
      asActivity(services, `callTool/${turn}/${index}`, callTool)(ref, turn, index),
    checkAnswer: (ref: RevisionRef, turn: number): Promise<boolean> =>
      asActivity(services, `checkAnswer/${turn}`, checkAnswer)(ref, turn),
    answerFromFacts: asActivity(services, 'answerFromFacts', answerFromFacts),

    /** The last activity of a run that answers. */
    async reply(ref: RevisionRef): Promise<Sequel> {
      await storeReply(ref);
      return supervise(services, () => sequelOf(scopeOf(services, ref), ref));
    },
    /** The last activity of a run that does not. */
    failAgentRun: (ref: RevisionRef): Promise<Sequel> =>
      supervise(services, async () => {
        await failAgentRun(scopeOf(services, ref), ref);
        return sequelOf(scopeOf(services, ref), ref);
      }),
  };
}
