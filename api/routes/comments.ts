import { z } from 'zod';
import { MOST_COMMENT_CHARACTERS } from '../../domain/board/tasks.js';
import { addComment } from '../../store/board/comments.js';
import { listComments } from '../../store/board/details.js';
import { clearMention, teamOfMention } from '../../store/board/mentions.js';
import { overTask } from '../board/places.js';
import { commentSchema } from '../board/schemas.js';
import { commentViews } from '../board/views.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { holds } from '../staff/places.js';

const list = route({
  endpoint: 'GET /api/v1/tasks/{id}/comments',
  summary: "A task's comments, questions and finished work, the newest first",
  access: 'outputs.view',
  params: idParams,
  over: overTask,
  query: pageQuery,
  response: pageOf(commentSchema),
  async handle({ scope, params, query }) {
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listComments(scope, { taskId: params.id, id: { lt: before } }, take),
      (comment) => comment.id,
    );
    return { items: await commentViews(scope, items), nextCursor };
  },
});

const create = route({
  endpoint: 'POST /api/v1/tasks/{id}/comments',
  summary: 'Comments on a task, asks a person or answers. `@Name` tells a person, and starts a run of an employee',
  access: 'tasks.work',
  params: idParams,
  over: overTask,
  body: z.object({
    body: z.string().trim().min(1, 'Write something').max(MOST_COMMENT_CHARACTERS).describe('Markdown'),
    askedId: id.optional().describe("Makes it a question, which waits in this person's inbox"),
    answers: id.optional().describe('An open question. Without it, a comment answers those that were put to you'),
  }),
  response: commentSchema,
  status: 201,
  async handle(request) {
    const { scope, services, params, body } = request;
    const task = await overTask({ reader: scope, params });
    const approves = task !== null && holds(request, 'actions.approve', task.teamId);
    const comment = await addComment(scope, params.id, { ...body, approves });
    await dispatchDue(services, scope);
    return (await commentViews(scope, [{ ...comment, action: null }]))[0] as z.input<typeof commentSchema>;
  },
});

const seen = route({
  endpoint: 'DELETE /api/v1/mentions/{id}',
  summary: 'Takes a mention of you out of your inbox',
  access: 'outputs.view',
  params: idParams,
  over: ({ reader, params }) =>
    reader.actor.type === 'user' ? teamOfMention(reader, params.id, reader.actor.userId) : null,
  handle: ({ scope, params }) => clearMention(scope, params.id),
});

export const commentRoutes = [list, create, seen] as const;
