import { z } from 'zod';
import { isMarked } from '../../../domain/repositories/marks.js';
import type { Forge, Made, Thread } from './forge.js';
import { type Access, firstOf, number, openRest, type Rest, takeFrom, text, wellBefore } from './rest.js';

const issue = z.object({
  number,
  body: text,
  state: z.string(),
  state_reason: text,
  pull_request: z.unknown().optional(),
});
const note = z.object({ id: number, body: text });
const pull = z.object({
  ...{ number, title: z.string(), body: text, state: z.string(), merged_at: text },
  head: z.object({ ref: z.string(), label: text, repo: z.object({ id: number }).nullish() }),
  base: z.object({ repo: z.object({ id: number }) }),
});

/** Where Gitea, whose API follows GitHub's, departs from it. */
interface Dialect {
  /** Before a pull request's number in its address. */
  pulls: string;
  page: Record<string, number>;
  onlyIssues: Record<string, string>;
  newestFirst: Record<string, string>;
  fromBranch(branch: string): Record<string, string>;
}

function forgeOf(rest: Rest, web: string, { pulls, page, onlyIssues, newestFirst, fromBranch }: Dialect): Forge {
  const issueAt = (id: number): Made => ({ id: `${id}`, url: `${web}/issues/${id}` });
  const pullAt = (id: number): Made => ({ id: `${id}`, url: `${web}/${pulls}/${id}` });
  const noteAt = ({ on, number }: Thread, id: number): Made => ({
    id: `${id}`,
    url: `${(on === 'issue' ? issueAt : pullAt)(number).url}#issuecomment-${id}`,
  });
  const changed = (state: string, since: Date, kind = onlyIssues): AsyncGenerator<z.infer<typeof issue>> =>
    rest.list('/issues', issue, { ...page, ...kind, state, since: wellBefore(since) });

  return {
    async check() {
      await rest.get('/issues', z.array(issue), onlyIssues);
    },
    createIssue: async ({ title, body }) => issueAt((await rest.post('/issues', issue, { title, body })).number),
    async findIssue(key, since) {
      const found = await firstOf(changed('all', since), (each) => !each.pull_request && isMarked(each.body, key));
      return found ? issueAt(found.number) : null;
    },
    closedAmong: async (ids, since) =>
      (await takeFrom(changed('closed', since)))
        .map(({ number, state_reason: why }) => ({
          id: `${number}`,
          dropped: why === 'not_planned' || why === 'duplicate',
        }))
        .filter(({ id }) => ids.includes(id)),
    openPull: async ({ title, body, branch, base }) =>
      pullAt((await rest.post('/pulls', z.object({ number }), { title, body, head: branch, base })).number),
    async findPull(branch, key, since) {
      const open = rest.list('/pulls', pull, { ...page, ...fromBranch(branch), state: 'open' });
      const found =
        (await firstOf(open, ({ head, base }) => head.ref === branch && head.repo?.id === base.repo.id)) ??
        (await firstOf(changed('closed', since, {}), (each) => Boolean(each.pull_request) && isMarked(each.body, key)));
      return found ? pullAt(found.number) : null;
    },
    recentPulls: async () =>
      (await takeFrom(rest.list('/pulls', pull, { ...page, ...newestFirst, state: 'all' }), 100))
        .filter(({ state, merged_at }) => state === 'open' || merged_at)
        .map(({ number, title, body, head }) => ({ ...pullAt(number), text: [title, body, head.label].join('\n') })),
    comment: async (thread, body) =>
      noteAt(thread, (await rest.post(`/issues/${thread.number}/comments`, note, { body })).id),
    async findComment(thread, key) {
      const notes = rest.list(`/issues/${thread.number}/comments`, note, page);
      const found = await firstOf(notes, ({ body }) => isMarked(body, key));
      return found ? noteAt(thread, found.id) : null;
    },
  };
}

/** The last two parts of the path name the repository. What comes before them is where the host is served. */
function partsOf(url: string): { web: string; root: string; owner: string; repository: string } {
  const web = url.replace(/\.git$/, '');
  const { origin, pathname } = new URL(web);
  const parts = pathname.split('/');
  const [owner = '', name = ''] = parts.splice(-2);
  return { web, root: origin + parts.join('/'), owner, repository: `repos/${owner}/${name}` };
}

export function openGitHub(access: Access): Forge {
  const { web, root, owner, repository } = partsOf(access.url);
  const isHosted = /^https:\/\/(github\.com|[\w-]+\.ghe\.com)$/.test(root);
  const base = `${isHosted ? root.replace('//', '//api.') : `${root}/api/v3`}/${repository}`;
  const headers = { Authorization: `Bearer ${access.token}`, Accept: 'application/vnd.github+json' };
  return forgeOf(openRest({ name: 'GitHub', base, headers }, access), web, {
    ...{ pulls: 'pull', page: { per_page: 100 }, onlyIssues: {}, newestFirst: { sort: 'updated', direction: 'desc' } },
    fromBranch: (branch) => ({ head: `${owner}:${branch}` }),
  });
}

export function openGitea(access: Access): Forge {
  const { web, root, repository } = partsOf(access.url);
  const headers = { Authorization: `token ${access.token}` };
  return forgeOf(openRest({ name: 'Gitea', base: `${root}/api/v1/${repository}`, headers }, access), web, {
    ...{ pulls: 'pulls', page: { limit: 50 }, onlyIssues: { type: 'issues' }, newestFirst: { sort: 'recentupdate' } },
    fromBranch: () => ({}),
  });
}
