import { CancellationScope, proxyActivities } from '@temporalio/workflow';
import type { Activities, RevisionRef } from '../activities/index.js';
import type { Sequel } from '../domain/work.js';
import { dispatch, startAgentRun } from './dispatch.js';
import { activityPolicies } from './policies.js';

const step = proxyActivities<Activities>(activityPolicies.internal);
const { answerFromFacts } = proxyActivities<Activities>(activityPolicies.outside);

/** An employee's work on one question. It never waits for a person. */
export async function agentRun(run: RevisionRef): Promise<void> {
  try {
    await step.assembleContext(run);
    await answerFromFacts(run);
    await handOn(await step.reply(run));
  } catch (error) {
    await CancellationScope.nonCancellable(async () => handOn(await step.failAgentRun(run)));
    throw error;
  }
}

async function handOn({ work, next }: Sequel): Promise<void> {
  await Promise.all([dispatch(work), ...next.map(startAgentRun)]);
}
