import { ActivityFailure, proxyActivities, sleep } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { SlackEventRef } from '../domain/slack/event-ref.js';
import { dispatch, startAgentRun } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { admitSlackEvent } = proxyActivities<Activities>(activityPolicies.internal);
const { closeSlackEvent } = proxyActivities<Activities>(activityPolicies.watching);
const { markSlackMessage } = proxyActivities<Activities>(activityPolicies.courtesy);

function carryOn(error: unknown): void {
  if (!(error instanceof ActivityFailure)) throw error;
}

/** Sees one acknowledged message or click through, until its person has an answer or knows why there is none. */
export async function slackEvent(ref: SlackEventRef): Promise<void> {
  const marked = markSlackMessage(ref, 'working').catch(carryOn);
  await admit(ref).catch(carryOn); // Closing tells the person of a failure here.
  await marked;
  await markSlackMessage(ref, await closeSlackEvent(ref)).catch(carryOn);
}

async function admit(ref: SlackEventRef): Promise<void> {
  for (let waitMs = 100; ; waitMs = Math.min(waitMs * 2, 5000)) {
    const admitted = await admitSlackEvent(ref);
    if (admitted) {
      await Promise.all([...admitted.runs.map(startAgentRun), admitted.work && dispatch(admitted.work)]);
      return;
    }
    await sleep(waitMs, { summary: 'Let an earlier message in its thread go first' });
  }
}
