import { Fault } from '../../domain/errors.js';
import { type GivenSecrets, mergeSecrets } from '../../domain/skills/repository.js';
import { createEmbedded, openProvider } from '../../integrations/git/index.js';
import type { Settings } from '../../settings.js';
import type { SkillRepository } from '../../store/generated/client.js';
import { findAccount } from '../../store/people/accounts.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { personOf, type Scope } from '../../store/scope.js';
import {
  adoptEmbedded,
  EMBEDDED,
  findRepository,
  type RepositorySetup,
  saveRepository,
  withSecrets,
} from '../../store/skills/repository.js';
import { auditCommit } from '../../store/skills/versions.js';
import { changesFor, type SkillCommit } from './skill-changes.js';

const PUSH_ATTEMPTS = 4;

/** The organization's repository. One that has none is given the embedded one, which is when Git is first needed. */
export async function ensureRepository(scope: Scope, settings: Settings): Promise<SkillRepository> {
  const found = await findRepository(scope);
  if (found) return found;
  await requireFeature(scope, 'private_skills');
  await createEmbedded(settings, scope.organizationId);
  return adoptEmbedded(scope);
}

/** A hosted one is tried first, since a mistake must not take the place of a repository that works. */
export async function chooseSkillRepository(
  scope: Scope,
  settings: Settings,
  choice: { host: 'embedded' } | (RepositorySetup & GivenSecrets & { url: string }),
): Promise<void> {
  const { organizationId } = scope;
  if (choice.host === 'embedded') {
    await createEmbedded(settings, organizationId);
    return saveRepository(scope, EMBEDDED);
  }
  const { host, url, branch, folder } = choice;
  const secrets = mergeSecrets(url, choice, (await withSecrets(scope, { organizationId, url })).secrets);
  await openProvider(settings, { organizationId, host, url, secrets }).head(branch);
  await saveRepository(scope, { host, url, branch, folder }, secrets);
}

/** Gives the commit. */
export async function pushSkill(scope: Scope, settings: Settings, edit: SkillCommit): Promise<string> {
  const repository = await ensureRepository(scope, settings);
  const git = openProvider(settings, await withSecrets(scope, repository));
  const userId = personOf(scope);
  const author = (userId && (await findAccount(scope.db, { id: userId }))?.name) || 'Cadre';

  for (let attempt = 0; attempt < PUSH_ATTEMPTS; attempt++) {
    const commit = await git.open(repository.branch, async (revision) => {
      const changes = await changesFor(scope, repository, revision, edit);
      if (Object.keys(changes).length === 0)
        throw new Fault('conflict', 'The repository has this very version already.');
      return revision.push(changes, { author, message: edit.message });
    });
    if (!commit) continue;
    await auditCommit(scope, edit.id, commit);
    return commit;
  }
  throw new Fault('conflict', 'Others keep pushing to the branch. Try again.');
}
