import type { WorkflowHandle } from '@temporalio/client';
import { Fault } from '../../domain/errors.js';
import { readSkillFolder } from '../../domain/skills/read-skill.js';
import { skillSyncWorkflowId, WAKE_SIGNAL } from '../../domain/work.js';
import { createEmbedded, openProvider } from '../../integrations/git/index.js';
import type { Settings } from '../../settings.js';
import type { SkillRepository } from '../../store/generated/client.js';
import { findAccount } from '../../store/people/accounts.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { personOf, type Scope } from '../../store/scope.js';
import { adoptEmbedded, findRepository, withSecrets } from '../../store/skills/repository.js';
import { auditCommit } from '../../store/skills/versions.js';
import type { Workflows } from './analyses.js';
import { PATIENCE_MS, type Starter } from './dispatch.js';
import { changesFor, type SkillCommit } from './skill-changes.js';

const PUSH_ATTEMPTS = 4;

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

/** The organization's repository. One that has none is given the embedded one, which is when Git is first needed. */
export async function ensureRepository(scope: Scope, settings: Settings): Promise<SkillRepository> {
  const found = await findRepository(scope);
  if (found) return found;
  await requireFeature(scope, 'private_skills');
  await createEmbedded(settings, scope.organizationId);
  return adoptEmbedded(scope);
}

/** Commits one skill to the organization's repository and starts `skillSync`, which alone decides what goes live. */
export async function commitSkill(
  services: Starter & { settings: Settings },
  scope: Scope,
  edit: SkillCommit,
): Promise<{ commit: string }> {
  const { id, files, message } = edit;
  if (files) {
    await requireFeature(scope, 'private_skills');
    readSkillFolder(id, files);
  }
  const repository = await ensureRepository(scope, services.settings);
  const git = openProvider(services.settings, await withSecrets(scope, repository));
  const userId = personOf(scope);
  const author = (userId && (await findAccount(scope.db, { id: userId }))?.name) || 'Cadre';

  for (let attempt = 0; attempt < PUSH_ATTEMPTS; attempt++) {
    const commit = await git.open(repository.branch, async (revision) => {
      const changes = await changesFor(scope, repository, revision, edit);
      if (Object.keys(changes).length === 0)
        throw new Fault('conflict', 'The repository has this very version already.');
      return revision.push(changes, { author, message });
    });
    if (!commit) continue;
    await auditCommit(scope, id, commit);
    await startSkillSync(services, scope.organizationId);
    return { commit };
  }
  throw new Fault('conflict', 'Others keep pushing to the branch. Try again.');
}
