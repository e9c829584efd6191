import { z } from 'zod';
import { COMMENT_KINDS, MOST_COUNTED, TASK_CAUSES, TASK_STATUSES, TASK_TYPES } from '../../domain/board/tasks.js';
import { WORK_STATES } from '../../domain/board/work-state.js';
import { RECALLED_KINDS } from '../../domain/teamwork/situation.js';
import { id, instant, named } from '../frame/fields.js';
import { citationSchema } from '../repositories/search-schemas.js';

export const taskType = z.enum(TASK_TYPES);
export const taskStatus = z.enum(TASK_STATUSES);

export const taskRef = z
  .object({ id, teamId: id, number: z.int(), title: z.string(), type: taskType, status: taskStatus })
  .meta({ id: 'TaskRef' });

export const assigneeSchema = z
  .object({
    seatId: id,
    state: z.enum(['human', 'open', 'ai']),
    name: z.string().describe("The person's or the employee's, or the role of an open seat"),
    monogram: z.string(),
    userId: id.nullable(),
    employeeId: id.nullable(),
  })
  .meta({ id: 'Assignee' });

const work = z.object({
  state: z.enum(WORK_STATES),
  message: z.string().describe('The same in words, with what to do about it'),
  employee: named,
  runId: id,
  actionId: id.nullable(),
});

export const cardSchema = taskRef
  .extend({
    version: z.int(),
    assigneeSeatId: id.nullable(),
    assignee: assigneeSchema.nullable(),
    parentId: id.nullable(),
    parentNumber: z.int().nullable(),
    provenance: z
      .object({
        kind: z.enum(['handoff', 'employee']),
        sourceTaskId: id.describe('The task that was handed off, or the one that the employee was working on'),
        sourceNumber: z.int(),
        sourceTeam: named,
        handoffId: id.nullable(),
        employee: named.nullable(),
        actionId: id.nullable(),
      })
      .nullable()
      .describe('Null for a task that a person wrote'),
    work: work.nullable().describe("Where an employee's latest work on it stands. Null once that is over"),
    sentBack: z.boolean(),
    createdAt: instant,
    updatedAt: instant,
  })
  .meta({ id: 'Card' });

export const commentSchema = z
  .object({
    id,
    taskId: id,
    kind: z.enum(COMMENT_KINDS).describe("`output` is an employee's finished work, and `note` is Cadre's own word"),
    body: z.string().describe('Markdown'),
    author: named.extend({ kind: z.enum(['person', 'employee']) }).nullable(),
    actionId: id.nullable(),
    asked: named.nullable().describe("Of a question. Null asks the team's approvers"),
    open: z.boolean().describe('A question that waits for its answer'),
    createdAt: instant,
  })
  .meta({ id: 'Comment' });

export const handoffSchema = z
  .object({
    id,
    status: z.enum(['emitted', 'triage', 'stopped', 'accepted', 'declined', 'received']),
    reason: z.string().nullable().describe('Why it was stopped or declined'),
    from: named,
    to: named,
    source: taskRef.describe('As it was when it was done'),
    sourceBody: z.string(),
    creates: taskType,
    taskId: id.nullable().describe('The task that it made'),
    createdAt: instant,
  })
  .meta({ id: 'Handoff' });

export const taskSchema = cardSchema
  .extend({
    body: z.string().describe('Markdown'),
    author: named.nullable(),
    parent: taskRef.nullable(),
    children: z.array(taskRef).describe('The first 200'),
    handoffs: z.array(handoffSchema.pick({ id: true, status: true, reason: true, to: true, taskId: true })),
    links: z
      .array(
        z.object({
          kind: z.enum(['issue', 'pull_request']),
          label: z.string(),
          url: z.string(),
          closedAt: instant.nullable(),
        }),
      )
      .describe('Its issue in the tracker, and its pull requests'),
  })
  .meta({ id: 'Task' });

export const boardSchema = z.object({
  team: named,
  columns: z.array(
    z.object({
      status: taskStatus,
      count: z.int().describe(`Of those that match, up to ${MOST_COUNTED}`),
      items: z.array(cardSchema).describe('From the top, up to `limit`'),
    }),
  ),
  assignees: z.array(assigneeSchema).describe("The team's seats"),
  people: z
    .array(named.extend({ works: z.boolean().describe('They can be asked too') }))
    .describe('Who can be mentioned, beside the employees'),
  intake: z.int().describe('Handoffs that wait for a person'),
});

export const linkSchema = z
  .object({
    id,
    from: named,
    to: named,
    carries: taskType,
    creates: taskType,
    intake: z.enum(['auto', 'triage']),
    assigneeSeatId: id.nullable().describe('Null gives the task to the first employee with a skill for it'),
    perHour: z.int(),
  })
  .meta({ id: 'TeamLink' });

export const traceSchema = z
  .object({
    cause: z.enum([...TASK_CAUSES, 'chat']),
    skills: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        version: z.string(),
        commit: z.string().optional().describe("Of one from the organization's repository"),
        why: z.string(),
      }),
    ),
    memory: z.array(
      z.object({
        id,
        text: z.string(),
        kind: z.enum(RECALLED_KINDS).optional(),
        taskId: id.optional(),
        entityId: id.optional(),
      }),
    ),
    context: z.array(
      z.object({
        kind: z.string(),
        label: z.string(),
        id: z.string().optional(),
        citation: citationSchema.optional(),
        tokens: z.int(),
      }),
    ),
    leftOut: z.array(z.string()).describe('What did not fit the budget'),
    tokens: z.object({ used: z.int(), budget: z.int() }),
  })
  .meta({ id: 'Trace' });
