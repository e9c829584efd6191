import { branchFor } from '../../domain/repositories/changes.js';
import { signed } from '../../domain/repositories/marks.js';
import { REPOSITORY_TOOLS } from '../../domain/repositories/tools.js';
import type { ToolServer } from '../../domain/tools/server.js';
import { ensureBranch, ensureCommit, findCommit } from '../../integrations/git/branches.js';
import type { Made } from '../../integrations/git/forges/forge.js';
import { openProvider } from '../../integrations/git/index.js';
import type { GitProvider } from '../../integrations/git/provider.js';
import type { Settings } from '../../settings.js';
import { getTeamRepository, remoteOf } from '../../store/repositories/repositories.js';
import { linkTask } from '../../store/repositories/task-links.js';
import type { Scope } from '../../store/scope.js';
import { told, type Writes, writeOnce } from './write-once.js';

/** The tools of one connected repository. */
export async function openRepositoryTools(scope: Scope, settings: Settings, id: string): Promise<ToolServer> {
  const remote = await remoteOf(scope, await getTeamRepository(scope, id));
  const { branch: base, url: place } = remote;
  const open = (signal: AbortSignal): GitProvider => openProvider(settings, remote, signal);

  const writes: Writes<typeof REPOSITORY_TOOLS> = {
    open_pull_request({ title, body, files, branch: given }, { key, employee: author, taskId, since }, signal) {
      const [git, branch] = [open(signal), given ?? branchFor(title, key)];
      const findPull = (): Promise<Made | null> => git.forge().findPull(branch, key, since);
      return told({
        async find() {
          const pull = await findPull();
          // On a branch from earlier, an open pull request does not show that these files were committed.
          return pull && given && files && !(await findCommit(git, branch, key)) ? null : pull;
        },
        async make() {
          if (files) await ensureCommit(git, { branch, base, files, author, message: title, key });
          return (
            (given && (await findPull())) || git.forge().openPull({ title, body: signed(body, key), branch, base })
          );
        },
        async tell({ id: externalId, url }) {
          if (taskId) await linkTask(scope, taskId, { kind: 'pull_request', place, externalId, url });
          return { text: `Pull request ${externalId} is open, from the branch ${branch}: ${url}`, providerId: url };
        },
      });
    },
    commit_files: ({ branch, message, files }, { key, employee: author }, signal) =>
      told({
        find: () => findCommit(open(signal), branch, key),
        make: () => ensureCommit(open(signal), { branch, base, files, author, message, key }),
        tell: (commit) => ({
          text: `The files are on the branch ${branch}, in the commit ${commit}.`,
          providerId: commit,
        }),
      }),
    create_branch: ({ branch }, _by, signal) =>
      told({
        find: async () => ((await open(signal).branches()).heads.has(branch) ? branch : null),
        make: () => ensureBranch(open(signal), branch, base).then(() => branch),
        tell: () => ({ text: `The branch ${branch} exists.`, providerId: branch }),
      }),
    comment: ({ body, ...thread }, { key }, signal) =>
      told({
        find: () => open(signal).forge().findComment(thread, key),
        make: () => open(signal).forge().comment(thread, signed(body, key)),
        tell: ({ url }) => ({ text: `The comment is at ${url}`, providerId: url }),
      }),
    create_issue: ({ title, body }, { key, since }, signal) =>
      told({
        find: () => open(signal).forge().findIssue(key, since),
        make: () =>
          open(signal)
            .forge()
            .createIssue({ title, body: signed(body, key) }),
        tell: (issue) => ({ text: `Issue ${issue.id} is open: ${issue.url}`, providerId: issue.url }),
      }),
  };
  return writeOnce(scope, REPOSITORY_TOOLS, writes, true);
}
