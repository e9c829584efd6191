import { defineSearchAttributeKey } from '@temporalio/common';
import { CancellationScope, proxyActivities, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import type { Activities, RevisionRef } from '../activities/index.js';
import type { RunOutcome } from '../domain/results.js';
import { dispatch } from './dispatch.js';
import { activityPolicies, searchAttributes } from './policies.js';

const step = proxyActivities<Activities>(activityPolicies.internal);
const { collect } = proxyActivities<Activities>(activityPolicies.outside);
const { generateReport, consolidateInsight } = proxyActivities<Activities>(activityPolicies.model);

const scheduledStartTime = defineSearchAttributeKey('TemporalScheduledStartTime', 'DATETIME');

/** A Schedule knows only whose day it is. Any other caller has opened the revision already. */
export type AnalysisRequest = RevisionRef | Pick<RevisionRef, 'organizationId' | 'employeeId'>;

/** One day's analysis, from sources to brief. It never waits for a person. */
export async function dailyAnalysis(request: AnalysisRequest): Promise<RunOutcome | 'already_run'> {
  const run = 'revisionId' in request ? request : await openScheduledRun(request);
  if (!run) return 'already_run';

  try {
    const outcome = await analyze(run);
    await dispatch(await step.storeResults(run, outcome));
    return outcome;
  } catch (error) {
    await CancellationScope.nonCancellable(async () => dispatch(await step.failRun(run)));
    throw error;
  }
}

async function analyze(run: RevisionRef): Promise<Exclude<RunOutcome, 'failed'>> {
  await step.loadMemory(run);
  await collect(run);
  await step.computeKpis(run);
  await step.evaluateScorecard(run);
  await step.checkEscalations(run);
  if (!(await step.wakeGate(run))) return 'unchanged';
  await step.routeAutonomy(run);
  if (!(await writeGroundedReport(run))) return 'blocked';
  await consolidateInsight(run);
  return 'completed';
}

/** A model's draft that the gate rejects is written once more, with the reasons. */
async function writeGroundedReport(run: RevisionRef, draft = 1): Promise<boolean> {
  await generateReport(run, draft);
  const verdict = await step.groundingGate(run);
  return verdict === 'rewrite' ? writeGroundedReport(run, draft + 1) : verdict;
}

/** The date comes from the time that the run was due, so that a late start does not move it to the next day. */
async function openScheduledRun(request: AnalysisRequest): Promise<RevisionRef | null> {
  const { typedSearchAttributes, startTime } = workflowInfo();
  const due = typedSearchAttributes.get(scheduledStartTime) ?? startTime;
  const run = await step.openScheduledRun(request, due.getTime());
  if (run) upsertSearchAttributes([{ key: searchAttributes.run, value: run.runId }]);
  return run;
}
