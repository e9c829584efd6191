import { proxyActivities } from '@temporalio/workflow';
import { ANALYSIS_STEPS } from '../../domain/results.js';
import { activityPolicies } from '../../workflows/policies.js';

const { nothing } = proxyActivities<{ nothing(step: string): Promise<void> }>(activityPolicies.internal);

export async function emptyAnalysis(): Promise<void> {
  for (const step of ANALYSIS_STEPS) await nothing(step);
}
