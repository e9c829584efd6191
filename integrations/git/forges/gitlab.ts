import { z } from 'zod';
import { isMarked, withoutCommands } from '../../../domain/repositories/marks.js';
import type { Forge, Made, Thread } from './forge.js';
import { type Access, firstOf, number, openRest, takeFrom, text, wellBefore } from './rest.js';

const PAGE = { per_page: 100 };
const PATHS = { issue: 'issues', pull_request: 'merge_requests' };

// People and addresses know an item by `iid`. Its `id` counts through the whole instance.
const issue = z.object({
  ...{ iid: number, description: text, moved_to_id: number.nullish() },
  _links: z.object({ closed_as_duplicate_of: text }).optional(),
});
const note = z.object({ id: number, body: text });
const request = z.object({
  ...{ iid: number, title: z.string(), description: text, state: z.string(), source_branch: z.string() },
  ...{ source_project_id: number.nullish(), target_project_id: number },
});

export function openGitLab(access: Access): Forge {
  const web = access.url.replace(/\.git$/, '');
  const { origin, pathname } = new URL(web);
  const base = `${origin}/api/v4/projects/${pathname.slice(1).replaceAll('/', '%2F')}`;
  const rest = openRest({ name: 'GitLab', base, headers: { 'PRIVATE-TOKEN': `${access.token}` } }, access);
  const at = (on: Thread['on'], id: number): Made => ({ id: `${id}`, url: `${web}/-/${PATHS[on]}/${id}` });
  const noteAt = ({ on, number }: Thread, id: number): Made => ({
    id: `${id}`,
    url: `${at(on, number).url}#note_${id}`,
  });
  const notesOf = ({ on, number }: Thread): string => `/${PATHS[on]}/${number}/notes`;

  return {
    async check() {
      await rest.get('/issues', z.array(issue), { per_page: 1 });
    },
    createIssue: async ({ title, body }) =>
      at('issue', (await rest.post('/issues', issue, { title, description: withoutCommands(body) })).iid),
    async findIssue(key, since) {
      const issues = rest.list('/issues', issue, { ...PAGE, created_after: wellBefore(since) });
      const found = await firstOf(issues, ({ description }) => isMarked(description, key));
      return found ? at('issue', found.iid) : null;
    },
    closedAmong: async (ids, since) =>
      (await takeFrom(rest.list('/issues', issue, { ...PAGE, state: 'closed', updated_after: wellBefore(since) })))
        .map(({ iid, moved_to_id, _links }) => ({
          id: `${iid}`,
          dropped: Boolean(moved_to_id || _links?.closed_as_duplicate_of),
        }))
        .filter(({ id }) => ids.includes(id)),
    async openPull({ title, body, branch, base }) {
      const fields = { title, description: withoutCommands(body), source_branch: branch, target_branch: base };
      return at('pull_request', (await rest.post('/merge_requests', request, fields)).iid);
    },
    async findPull(branch, key) {
      const found = await firstOf(
        rest.list('/merge_requests', request, { ...PAGE, source_branch: branch }),
        (each) =>
          isMarked(each.description, key) ||
          (each.state === 'opened' && each.source_project_id === each.target_project_id),
      );
      return found ? at('pull_request', found.iid) : null;
    },
    recentPulls: async () =>
      (await rest.get('/merge_requests', z.array(request), { ...PAGE, order_by: 'updated_at' }))
        .filter(({ state }) => state !== 'closed')
        .map(({ iid, title, description, source_branch }) => ({
          ...at('pull_request', iid),
          text: [title, description, source_branch].join('\n'),
        })),
    comment: async (thread, body) =>
      noteAt(thread, (await rest.post(notesOf(thread), note, { body: withoutCommands(body) })).id),
    async findComment(thread, key) {
      const found = await firstOf(rest.list(notesOf(thread), note, PAGE), ({ body }) => isMarked(body, key));
      return found ? noteAt(thread, found.id) : null;
    },
  };
}
