import { Fault } from '../../domain/errors.js';
import { mayWork } from '../actions/approvers.js';
import type { Change } from '../audit/change.js';
import type { Comment, Task } from '../generated/client.js';
import { learnFromComment } from '../memory/learn.js';
import { personOf, type Scope } from '../scope.js';
import { changeBoard } from './lock.js';
import { mentionPeople } from './mentions.js';
import { aboutTask, getTask } from './rows.js';
import { queueRun } from './task-runs.js';

/** Each mention of an employee is a run, and costs what a run costs. */
const MOST_WAITING_RUNS = 10;

type NewComment = Pick<Comment, 'kind' | 'body'> & Partial<Pick<Comment, 'authorId' | 'actionId' | 'askedId'>>;

/** Gives the employees that it names too. Only a person's mention sets one to work, so employees cannot talk in a loop. */
export async function insertComment(
  change: Change,
  task: Task,
  fields: NewComment,
): Promise<Comment & { named: string[] }> {
  const { db, organizationId, audit } = change;
  const { kind, body } = fields;
  const comment = await db.comment.create({
    data: { ...fields, organizationId, taskId: task.id, open: kind === 'question' },
  });
  if (kind === 'note') return { ...comment, named: [] };
  audit({ action: 'task.commented', ...aboutTask(task), after: { kind } });
  const named = await mentionPeople(change, task, { text: body, authorId: comment.authorId, commentId: comment.id });
  return { ...comment, named };
}

/** A comment that names no question is the answer to those that wait for its author. Gives the employees that asked. */
async function answer(
  change: Change,
  taskId: string,
  askedIds: (string | null)[],
  id: string | undefined,
): Promise<string[]> {
  const { db } = change;
  const questions = await db.comment.findMany({
    where: { taskId, open: true, ...(id ? { id } : { OR: askedIds.map((askedId) => ({ askedId })) }) },
    include: { action: { include: { revision: { select: { runId: true } } } } },
  });
  if (id && questions.length === 0) throw new Fault('conflict', 'That question no longer waits for an answer.');
  await db.comment.updateMany({ where: { id: { in: questions.map((each) => each.id) } }, data: { open: false } });
  const actions = questions.flatMap(({ action }) => action ?? []);
  const runId = { in: actions.map(({ revision }) => revision.runId) };
  await db.taskRun.updateMany({ where: { runId }, data: { settled: true } });
  return actions.map(({ employeeId }) => employeeId);
}

export interface Remark {
  body: string;
  /** Makes it a question to this person. */
  askedId?: string | undefined;
  /** The open question that it answers. */
  answers?: string | undefined;
  /** Its author is among those that a question to the team's approvers is put to. */
  approves: boolean;
}

export function addComment(
  scope: Scope,
  taskId: string,
  { body, askedId, answers, approves }: Remark,
): Promise<Comment> {
  const authorId = personOf(scope);
  return changeBoard(scope, async (change) => {
    const task = await getTask(change, taskId);
    if (askedId && !(await mayWork(change, askedId, task.teamId)))
      throw new Fault('invalid', "That person does not work on this team's tasks, so they could not answer.");
    const waiting =
      askedId && !answers ? [] : await answer(change, taskId, [authorId, ...(approves ? [null] : [])], answers);
    const comment = await insertComment(change, task, {
      kind: askedId ? 'question' : 'comment',
      body,
      authorId,
      askedId,
    });
    await learnFromComment(change, task, comment);

    const open = { taskId, settled: false, run: { revision: { finishedAt: null } } };
    if (comment.named.length > 0 && (await change.db.taskRun.count({ where: open })) >= MOST_WAITING_RUNS)
      throw new Fault(
        'too_many',
        `Employees have ${MOST_WAITING_RUNS} requests waiting on this task, which is the limit.`,
      );
    for (const employeeId of new Set([...waiting, ...comment.named])) {
      const cause = waiting.includes(employeeId) ? 'answered' : 'mention';
      await queueRun(change, employeeId, `comment/${comment.id}`, {
        taskId,
        cause,
        commentId: comment.id,
        requesterId: authorId,
      });
    }
    return comment;
  });
}

/** The open questions of somebody who can no longer answer them go to each team's approvers. */
export async function releaseQuestions(change: Change, userId: string): Promise<void> {
  const { db, organizationId } = change;
  const questions = await db.comment.findMany({
    where: { organizationId, open: true, askedId: userId },
    include: { task: true },
  });
  for (const { id, task } of questions)
    if (!(await mayWork(change, userId, task.teamId)))
      await db.comment.update({ where: { id }, data: { askedId: null } });
}
