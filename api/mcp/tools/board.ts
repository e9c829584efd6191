import { z } from 'zod';
import { MOST_BODY_CHARACTERS, MOST_COUNTED, MOST_TITLE_CHARACTERS } from '../../../domain/board/tasks.js';
import { filterQuery } from '../../board/filters.js';
import { taskStatus, taskType } from '../../board/schemas.js';
import type { ReplyOf } from '../../client.js';
import { id } from '../../frame/fields.js';
import { paging, type ToolContext, tool } from '../tool.js';

const teamId = id.describe('From get_overview');

/** The field that says who is in a seat. An open one has only its role. */
const SEATED = { ai: 'employee', human: 'person', open: 'role' };

function cardOf(card: ReplyOf<'GET /api/v1/tasks'>['items'][number], { link }: ToolContext): object {
  const { id: taskId, teamId, number, title, type, status, assignee, parentId, work } = card;
  return {
    ...{ taskId, teamId, number, title, type, status, parentId: parentId ?? undefined },
    assignee: assignee && { seatId: assignee.seatId, [SEATED[assignee.state]]: assignee.name },
    progress: work?.message,
    link: link(`/tasks/${taskId}`),
  };
}

const getBoard = tool({
  name: 'get_board',
  title: "A team's board",
  description:
    `A team's board: each column with its count (up to ${MOST_COUNTED}) and its top tasks, and the seats that a task ` +
    'can be given to. list_tasks gives the rest of a column.',
  input: z.strictObject({ teamId, limit: z.int().min(1).max(20).default(5).describe('Tasks for each column') }),
  async run({ teamId, limit }, context) {
    const board = await context.api('GET /api/v1/teams/{id}/board', { params: { id: teamId }, query: { limit } });
    return {
      team: board.team.name,
      columns: board.columns.map(({ items, ...column }) => ({
        ...column,
        tasks: items.map((card) => cardOf(card, context)),
      })),
      seats: board.assignees.map(({ seatId, state, name }) => ({
        seatId,
        [SEATED[state]]: name,
      })),
      link: context.link(`/board/${teamId}`),
    };
  },
});

const listTasks = tool({
  name: 'list_tasks',
  title: 'Find tasks',
  description: 'Lists or searches the tasks of one team, or of all that the person may see. The newest come first.',
  input: z.strictObject({ teamId: teamId.optional(), status: taskStatus.optional(), ...filterQuery.shape, ...paging }),
  async run(query, context) {
    const { items, nextCursor } = await context.api('GET /api/v1/tasks', { query });
    return { tasks: items.map((card) => cardOf(card, context)), nextCursor };
  },
});

const getTask = tool({
  name: 'get_task',
  title: 'A task',
  description:
    "One task, with its description, its children and its newest comments, among which is an employee's finished work. " +
    'To find a task by its number, search list_tasks for "#12".',
  input: z.strictObject({
    taskId: id,
    cursor: paging.cursor,
    limit: z.int().min(1).max(20).default(3).describe('Comments'),
  }),
  longestText: 12_000,
  async run({ taskId, ...query }, context) {
    const task = await context.api('GET /api/v1/tasks/{id}', { params: { id: taskId } });
    const { items, nextCursor } = await context.api('GET /api/v1/tasks/{id}/comments', { params: task, query });
    return {
      ...cardOf(task, context),
      body: task.body,
      author: task.author?.name,
      children: task.children
        .slice(0, 50)
        .map(({ id, number, title, status }) => ({ taskId: id, number, title, status })),
      comments: items.map(({ kind, author, body, createdAt }) => ({ kind, author: author?.name, body, createdAt })),
      nextCursor,
    };
  },
});

const createTask = tool({
  name: 'create_task',
  title: 'Create a task',
  description:
    "Puts a task on a team's board, in the person's name. Given to an AI employee's seat, it starts that employee's " +
    'work, which passes the same checks as any other. Pass a requestKey, so that repeating the call makes no second task.',
  input: z.strictObject({
    teamId,
    title: z.string().min(1).max(MOST_TITLE_CHARACTERS).describe('One line'),
    type: taskType.default('story').describe('A spec asks for a feature to be written up and split into stories'),
    body: z.string().max(MOST_BODY_CHARACTERS).optional().describe('Markdown'),
    assigneeSeatId: id
      .optional()
      .describe("A seatId from the team's get_board. Without it, the task is in the backlog"),
    parentId: id.optional().describe('The taskId of a task on the same board'),
    requestKey: z.string().min(1).max(200).optional().describe('Random, new for each task, and the same for a retry'),
  }),
  writes: true,
  run: async (body, context) => cardOf(await context.api('POST /api/v1/tasks', { body }), context),
});

export const boardTools = [getBoard, listTasks, getTask, createTask];
