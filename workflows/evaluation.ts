import { ActivityFailure, CancellationScope, isCancellation, proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { EvaluationRef } from '../domain/work.js';
import { activityPolicies } from './policies.js';

const { judgeCases, finishEvaluation } = proxyActivities<Activities>(activityPolicies.internal);
const { rehearseCase } = proxyActivities<Activities>(activityPolicies.model);

/** Runs a set of cases. One that could not be run fails the whole, so that no fault lets a change through. */
export async function evaluation(ref: EvaluationRef): Promise<'passed' | 'failed'> {
  try {
    // One at a time, to leave the model to real work, and no further once it has stopped answering.
    for (const position of await judgeCases(ref)) if (!(await rehearseCase(ref, position))) break;
  } catch (error) {
    if (!(error instanceof ActivityFailure) && !isCancellation(error)) throw error;
  }
  return CancellationScope.nonCancellable(() => finishEvaluation(ref));
}
