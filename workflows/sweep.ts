import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import {
  attachmentsWorkflowId,
  embeddingWorkflowId,
  erasureWorkflowId,
  evaluationWorkflowId,
  indexWorkflowId,
  retentionWorkflowId,
  skillSyncWorkflowId,
  sourceCheckWorkflowId,
  toolCheckWorkflowId,
  trackerSyncWorkflowId,
} from '../domain/work.js';
import { dispatch, startDetached } from './dispatch.js';
import { activityPolicies } from './policies.js';

const { listOrganizations, sweepOrganization, recordSweep } = proxyActivities<Activities>(activityPolicies.internal);

/** Repairs lost starts and signals, enforces error budgets, and notices missing output. */
export async function sweep(): Promise<void> {
  const swept = await Promise.allSettled((await listOrganizations()).map(repair));
  // One organization's fault holds up no other, but it does keep the freshness check from passing.
  for (const result of swept) if (result.status === 'rejected') throw result.reason;
  await recordSweep();
}

async function repair(organizationId: string): Promise<void> {
  const {
    analyses,
    renewals = [],
    attachments,
    skills,
    indexes = [],
    embeddings,
    trackers = [],
    toolServers = [],
    evaluations = [],
    retention,
    erasure,
    ...work
  } = await sweepOrganization({ organizationId });
  await Promise.all([
    dispatch(work),
    ...analyses.map(({ workflowId, ref }) => startDetached('dailyAnalysis', workflowId, ref)),
    ...renewals.map((ref) => startDetached('sourceCheck', sourceCheckWorkflowId(ref.linkId), ref)),
    ...trackers.map((ref) => startDetached('trackerSync', trackerSyncWorkflowId(ref.trackerId), ref)),
    ...toolServers.map((ref) => startDetached('toolCheck', toolCheckWorkflowId(ref.serverId), ref)),
    skills && startDetached('skillSync', skillSyncWorkflowId(organizationId), { organizationId }),
    ...indexes.map((ref) => startDetached('indexRepository', indexWorkflowId(ref.repositoryId), ref)),
    embeddings && startDetached('embedTexts', embeddingWorkflowId(organizationId), { organizationId }),
    ...evaluations.map((ref) => startDetached('evaluation', evaluationWorkflowId(ref.evaluationId), ref)),
    retention && startDetached('retention', retentionWorkflowId(organizationId), { organizationId }),
    erasure && startDetached('eraseOrganization', erasureWorkflowId(organizationId), { organizationId }),
    attachments && startDetached('readAttachments', attachmentsWorkflowId(organizationId), { organizationId }),
  ]);
}
