import { ActivityFailure, CancellationScope, isCancellation, proxyActivities } from '@temporalio/workflow';
import type { Activities, RevisionRef } from '../activities/index.js';
import type { Shortfall } from '../domain/agent/freshness.js';
import { MOST_DRAFTS, type Sequel } from '../domain/work.js';
import { dispatch, startAgentRun } from './dispatch.js';
import { activityPolicies } from './policies.js';

const step = proxyActivities<Activities>(activityPolicies.internal);
const { callTool, answerFromFacts } = proxyActivities<Activities>(activityPolicies.outside);
const { callModel } = proxyActivities<Activities>(activityPolicies.model);

/** An employee's work on one question or task. It never waits for a person, and its history holds ids and counts alone. */
export async function agentRun(run: RevisionRef): Promise<void> {
  try {
    const calls = await step.assembleContext(run);
    const shortfall = calls > 0 ? await converse(run, calls).catch(giveUp) : 'no_model';
    if (shortfall) await answerFromFacts(run, shortfall);
    await handOn(await step.reply(run));
  } catch (error) {
    await CancellationScope.nonCancellable(async () => {
      const sequel = await step.failAgentRun(run);
      await handOn(sequel);
      if (!sequel.cancelled) throw error;
    });
  }
}

/** Lets the model read until it writes an answer that passes the checks, or proposes a call. Null once it has. */
async function converse(run: RevisionRef, calls: number): Promise<Shortfall | null> {
  for (let turn = 1, drafts = 0, left = calls; left > 0; turn++) {
    const tools = await callModel(run, turn);
    if (tools === null) return 'unanswered';
    left -= 1 + tools;
    if (tools > 0 && left <= 0) break; // No call would be left to read what they give.
    for (let index = 0; index < tools; index++) if ((await callTool(run, turn, index)) === false) return null;
    if (tools > 0) continue;
    if (await step.checkAnswer(run, turn)) return null;
    if (++drafts === MOST_DRAFTS) return 'unchecked';
  }
  return 'limit';
}

/** The facts can still answer when a step of the loop cannot be done. */
function giveUp(error: unknown): Shortfall {
  if (error instanceof ActivityFailure && !isCancellation(error)) return 'unanswered';
  throw error;
}

async function handOn({ work, next }: Sequel): Promise<void> {
  await Promise.all([dispatch(work), ...next.map(startAgentRun)]);
}
