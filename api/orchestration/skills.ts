import type { WorkflowHandle } from '@temporalio/client';
import type { SkillCommit } from '../../activities/errands/skill-changes.js';
import { readSkillFolder } from '../../domain/skills/read-skill.js';
import { skillSyncWorkflowId, WAKE_SIGNAL } from '../../domain/work.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import type { Scope } from '../../store/scope.js';
import type { Workflows } from './analyses.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';
import { type Asker, haveDone } from './errands.js';

export function signalSkillSync({ temporal, taskQueue }: Workflows, organizationId: string): Promise<WorkflowHandle> {
  return temporal.workflow.signalWithStart('skillSync', {
    taskQueue,
    workflowId: skillSyncWorkflowId(organizationId),
    signal: WAKE_SIGNAL,
    args: [{ organizationId }],
  });
}

/** A push stands even if Temporal is down, because the sweep polls. */
export async function startSkillSync(starter: Starter, organizationId: string): Promise<void> {
  await starter.temporal
    .withDeadline(Date.now() + PATIENCE_MS, () => signalSkillSync(starter, organizationId))
    .catch((err: Error) => starter.log.warn({ err }, 'Temporal was not reached. The sweep will read the skills.'));
}

/** Commits one skill to the organization's repository and starts `skillSync`, which alone decides what goes live. */
export async function commitSkill(services: Asker, scope: Scope, edit: SkillCommit): Promise<{ commit: string }> {
  const { id, files } = edit;
  if (files) {
    await requireFeature(scope, 'private_skills');
    readSkillFolder(id, files);
  }
  const commit = await haveDone(services, scope, 'pushSkill', edit);
  await startSkillSync(services, scope.organizationId);
  return { commit };
}
