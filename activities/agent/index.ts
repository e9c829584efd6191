import { turnOf } from '../../domain/agent/transcript.js';
import { analyzes } from '../../domain/employee/config.js';
import type { Sequel } from '../../domain/work.js';
import { embedderOf } from '../../integrations/models/embedder.js';
import { findTaskRun } from '../../store/board/task-runs.js';
import { getEntry } from '../../store/conversations/entries.js';
import { configOf } from '../../store/employees.js';
import type { Embedder } from '../../store/models/embed.js';
import { hasModel } from '../models/ask-model.js';
import { asActivity, type RevisionRef, type Step } from '../step.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { answerFromFacts } from './answer-from-facts.js';
import { assembleContext } from './assemble.js';
import { callModel, modelStepOf } from './call-model.js';
import { callTool } from './call-tool.js';
import { checkAnswer } from './check-answer.js';
import { failAgentRun, reply, sequelOf } from './conclude.js';
import { assembleWork, checkDraft, explainShortfall } from './teamwork.js';

/** A question to an analyst is answered from its facts. All other work is put together by the assembler. */
function either<Args extends unknown[]>(analyst: Step<Args>, teamwork: Step<Args>): Step<Args> {
  return async (scope, revision, ...args) => {
    const isAnalyst = analyzes(await configOf(scope, revision.employeeVersionId));
    return (isAnalyst && !(await findTaskRun(scope, revision.runId)) ? analyst : teamwork)(scope, revision, ...args);
  };
}

export function agentActivities(services: Services) {
  const assemble = asActivity(services, 'assembleContext', either<[boolean, Embedder]>(assembleContext, assembleWork));
  const storeReply = asActivity(services, 'reply', reply);
  const entryOf = (ref: RevisionRef, step: string): ReturnType<typeof getEntry> =>
    supervise(services, () => getEntry(scopeOf(services, ref), ref.revisionId, step));

  return {
    /** The first activity. Gives how many calls of a model and its tools the run may make: none without a model. */
    async assembleContext(ref: RevisionRef): Promise<number> {
      const withModel = async (): Promise<boolean> =>
        hasModel(services, ref, await modelStepOf(scopeOf(services, ref), ref.runId));
      await assemble(ref, await supervise(services, withModel), embedderOf(services.settings));
      return (await entryOf(ref, 'assembleContext'))?.calls ?? 0;
    },
    /** Gives how many tools the model asked for, or null if no model answered. */
    async callModel(ref: RevisionRef, turn: number): Promise<number | null> {
      await asActivity(services, `callModel/${turn}`, callModel)(ref, services, ref, turn);
      const entry = await entryOf(ref, `callModel/${turn}`);
      return entry && turnOf([entry], turn).toolCalls.length;
    },
    /** False where the call ends the run, as its proposal. */
    callTool: (ref: RevisionRef, turn: number, index: number): Promise<boolean> =>
      asActivity(services, `callTool/${turn}/${index}`, callTool)(ref, services.settings, turn, index),
    checkAnswer: (ref: RevisionRef, turn: number): Promise<boolean> =>
      asActivity(services, `checkAnswer/${turn}`, either(checkAnswer, checkDraft))(ref, turn),
    answerFromFacts: asActivity(services, 'answerFromFacts', either(answerFromFacts, explainShortfall)),

    /** The last activity of a run that answers. */
    async reply(ref: RevisionRef): Promise<Sequel> {
      await storeReply(ref);
      return supervise(services, () => sequelOf(scopeOf(services, ref), services.settings, ref));
    },
    /** The last activity of a run that does not. */
    failAgentRun: (ref: RevisionRef): Promise<Sequel> =>
      supervise(services, async () => {
        await failAgentRun(scopeOf(services, ref), ref);
        return sequelOf(scopeOf(services, ref), services.settings, ref);
      }),
  };
}
