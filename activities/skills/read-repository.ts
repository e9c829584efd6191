import { HOUR_MS } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { featureLock } from '../../domain/plans/locks.js';
import { openFolder } from '../../domain/skills/open-folder.js';
import { findSkills, hashOf, MOST_OWN_SKILLS, searchOf } from '../../domain/skills/tree.js';
import { openProvider } from '../../integrations/git/index.js';
import { GIT_LIMITS, type Revision } from '../../integrations/git/provider.js';
import type { Settings } from '../../settings.js';
import type { SkillRepository } from '../../store/generated/client.js';
import { planOf } from '../../store/plans/entitlements.js';
import type { Scope } from '../../store/scope.js';
import { recordCheck, recordHead, recordVersion } from '../../store/skills/project.js';
import { findRepository, withSecrets } from '../../store/skills/repository.js';
import { listOwnSkills } from '../../store/skills/versions.js';

/** Compares content and not history, so a force push is a push like any other. */
async function project(scope: Scope, repository: SkillRepository, revision: Revision): Promise<void> {
  const present = (await listOwnSkills(scope)).filter(({ removedAt }) => !removedAt);
  const { folders, skipped } = findSkills(await revision.list(), searchOf(repository, present));
  if (folders.length > MOST_OWN_SKILLS)
    throw new Fault('conflict', `The repository has ${folders.length} skills, over the limit of ${MOST_OWN_SKILLS}.`);

  for (const folder of folders) {
    const { id, path } = folder;
    const hash = hashOf(folder);
    if (present.some((skill) => skill.key === id && skill.path === path && skill.newest?.hash === hash)) continue;
    const opened = await openFolder(folder, revision.read);
    await recordVersion(scope, repository, { ...opened, id, path, hash, commit: await revision.lastChange(path) });
  }
  await recordHead(scope, repository, { head: revision.head, ids: folders.map(({ id }) => id), skipped });
}

/** The same commit would be over the same limit. One that only ran out of time may do better on a quieter network. */
function restAfter({ kind }: Fault, tookMs: number): number {
  if (kind !== 'unavailable') return 24 * HOUR_MS;
  return tookMs >= GIT_LIMITS.seconds * 1000 ? HOUR_MS : 0;
}

/** A repository that cannot be read is a result: it is reported, the skills stay, and a later poll tries again. */
export async function readRepository(scope: Scope, settings: Settings, signal: AbortSignal): Promise<void> {
  const repository = await findRepository(scope);
  if (!repository || featureLock(await planOf(scope), 'private_skills')) return;
  const { branch, head, checkedAt, problem, overLimit, fetchAfter } = repository;
  const git = openProvider(settings, await withSecrets(scope, repository), signal);
  let fetching: { commit: string | null; since: number } | undefined;
  try {
    const now = await git.head(branch);
    if (head && !now) throw new Fault('conflict', `The repository no longer has the branch ${branch}.`);
    if (now === overLimit && fetchAfter && fetchAfter > new Date()) return;
    fetching = { commit: now, since: Date.now() };
    // A read that was cut off may have recorded part of a commit that a force push has since taken back.
    if (now !== head || !checkedAt || problem)
      await git.open(branch, (revision) => project(scope, repository, revision));
    await recordCheck(scope, repository, null);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const restMs = fetching ? restAfter(error, Date.now() - fetching.since) : 0;
    const rest =
      restMs > 0 ? { overLimit: fetching?.commit ?? null, fetchAfter: new Date(Date.now() + restMs) } : undefined;
    await recordCheck(scope, repository, error, rest);
  }
}
