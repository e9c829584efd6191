import { z } from 'zod';
import { isMarked } from '../../../domain/repositories/marks.js';
import { SourceFailure } from '../../../domain/sources.js';
import { openBoards, valuesOf } from './azure-boards.js';
import type { Forge, Made } from './forge.js';
import { type Access, number, openRest, text } from './rest.js';

const pull = z.object({
  ...{ pullRequestId: number, title: z.string(), description: text },
  ...{ status: z.string(), sourceRefName: z.string() },
});
const thread = z.object({ id: number, comments: z.array(z.object({ content: text })) });

export function openAzure(access: Access): Forge {
  const [, above, name] = /^(.+)\/_git\/([^/]+)$/.exec(access.url) ?? [];
  if (!above) throw new SourceFailure('refused', 'An address at Azure DevOps ends in /PROJECT/_git/REPOSITORY.');
  // The address leaves out a project that has the repository's name.
  const project = /^https:\/\/(dev\.azure\.com\/[^/]+|[^/]+\.visualstudio\.com)$/.test(above)
    ? `${above}/${name}`
    : above;
  const headers = { Authorization: `Basic ${btoa(`:${access.token}`)}`, 'X-TFS-FedAuthRedirect': 'Suppress' };
  const service = { name: 'Azure DevOps', base: `${project}/_apis`, headers, query: { 'api-version': '7.1' } };
  const rest = openRest(service, access);
  const boards = openBoards(rest, project);
  const pulls = `/git/repositories/${name}/pullrequests`;
  const at = (id: number): Made => ({ id: `${id}`, url: `${access.url}/pullrequest/${id}` });
  const threadAt = (pullId: number, id: number): Made => ({ id: `${id}`, url: `${at(pullId).url}?discussionId=${id}` });
  const list = (query: object): Promise<z.infer<typeof pull>[]> =>
    rest.get(pulls, valuesOf(pull), { 'searchCriteria.status': 'all', $top: 100, ...query });

  return {
    ...boards,
    async openPull({ title, body, branch, base }) {
      const refs = { sourceRefName: `refs/heads/${branch}`, targetRefName: `refs/heads/${base}` };
      return at((await rest.post(pulls, pull, { title, description: body, ...refs })).pullRequestId);
    },
    async findPull(branch, key) {
      // A list cuts each description at 400 characters.
      for (const { pullRequestId: id, status } of await list({
        'searchCriteria.sourceRefName': `refs/heads/${branch}`,
      }))
        if (status === 'active' || isMarked((await rest.get(`${pulls}/${id}`, pull)).description, key)) return at(id);
      return null;
    },
    recentPulls: async () =>
      (await list({}))
        .filter(({ status }) => status !== 'abandoned')
        .map(({ pullRequestId, title, description, sourceRefName }) => ({
          ...at(pullRequestId),
          text: [title, description, sourceRefName].join('\n'),
        })),
    async comment(where, content) {
      if (where.on === 'issue') return boards.comment(where, content);
      const fields = { comments: [{ parentCommentId: 0, content, commentType: 1 }], status: 1 };
      return threadAt(where.number, (await rest.post(`${pulls}/${where.number}/threads`, thread, fields)).id);
    },
    async findComment(where, key) {
      if (where.on === 'issue') return boards.findComment(where, key);
      const threads = await rest.get(`${pulls}/${where.number}/threads`, valuesOf(thread));
      const found = threads.find(({ comments }) => comments.some(({ content }) => isMarked(content, key)));
      return found ? threadAt(where.number, found.id) : null;
    },
  };
}
