import type { Draft } from '../../domain/actions/proposal.js';
import { searchWords } from '../../domain/attachments/words.js';
import type { Card, Said, Situation, WholeTask } from '../../domain/teamwork/situation.js';
import { getQuestion } from '../conversations/questions.js';
import { threadBefore } from '../conversations/threads.js';
import type { Employee } from '../employees.js';
import type { Task, TaskRun } from '../generated/client.js';
import { recallForTeam } from '../memory/team-recall.js';
import type { Reader, Scope } from '../scope.js';
import { searchCode } from '../search/code.js';
import { searchDocuments } from '../search/documents.js';
import type { Understand } from '../search/meaning.js';
import { listPastCalls } from '../tools/results.js';
import { getTask } from './rows.js';
import { findHeldBy } from './task-runs.js';

const MOST = { comments: 30, cards: 40, passages: 12, code: 6 };
/** Since a person last gave it the task. After that, it works with what it has. */
const MOST_QUESTIONS = 2;

async function whole({ db }: Reader, { id, number, title, type, status, body }: Task, upTo?: Date): Promise<WholeTask> {
  const rows = await db.comment.findMany({
    where: { taskId: id, kind: { not: 'note' }, createdAt: { lte: upTo } },
    orderBy: { id: 'desc' },
    take: MOST.comments,
  });
  const comments = rows
    .reverse()
    .map(({ actionId, kind, body: text }) => ({ by: actionId ? 'employee' : 'person', kind, text }) as Said);
  return { id, number, title, type, status, body, comments };
}

async function relatedTo(reader: Reader, task: Task): Promise<Situation['related']> {
  const parent = task.parentId && (await reader.db.task.findUnique({ where: { id: task.parentId } }));
  const arrival = await reader.db.handoff.findFirst({
    where: { taskId: task.id, source: { deletedAt: null } },
    include: { source: true },
  });
  const related: Situation['related'] = [];
  if (parent) related.push({ ...(await whole(reader, parent)), relation: 'parent' });
  if (!arrival) return related;
  // Only as it was handed on. Its body was copied then, and need not be read twice.
  const { source, title, body, createdAt } = arrival;
  const handed = { ...source, title, body: body === task.body ? '' : body, status: 'done' } as const;
  return [...related, { ...(await whole(reader, handed, createdAt)), relation: 'source' }];
}

function boardAround({ db }: Reader, teamId: string, taskId: string | null, text: string): Promise<Card[]> {
  const numbers = [...text.matchAll(/#(\d{1,9})\b/g)].map(([, number]) => Number(number));
  const words = [...new Set(searchWords(text))].filter(({ length }) => length > 3).slice(0, 24);
  return db.$queryRaw`
    WITH open AS NOT MATERIALIZED (
      SELECT * FROM "Task" WHERE "teamId" = ${teamId}::uuid AND status <> 'done' AND "deletedAt" IS NULL
        AND id IS DISTINCT FROM ${taskId}::uuid
    ), query AS (SELECT to_tsquery('simple', ${words.join(' | ')}) AS wanted)
    SELECT id, number, title, type, status FROM (
      SELECT * FROM open WHERE number = ANY(${numbers}::int[])
      UNION (SELECT open.* FROM open, query WHERE search @@ wanted ORDER BY id DESC LIMIT 500)
      UNION (SELECT * FROM open ORDER BY id DESC LIMIT ${MOST.cards})
    ) near, query
    ORDER BY number = ANY(${numbers}::int[]) DESC, ts_rank(search, wanted) DESC, id DESC
    LIMIT ${MOST.cards}`;
}

/** The best matches, and then each document's opening: a style guide bears on a task that shares no word with it. */
async function passagesFor(
  reader: Reader,
  { seatId, teamId }: Employee,
  text: string,
  understand: Understand,
): Promise<Situation['passages']> {
  const { db } = reader;
  const among = (await db.seatDocument.findMany({ where: { seatId } })).map(({ attachmentId }) => attachmentId);
  if (among.length === 0) return [];
  const hits = await searchDocuments(reader, { teamId, text, among, anyWord: true, take: MOST.passages }, understand);
  const unmatched = among.filter((id) => !hits.some(({ attachmentId }) => attachmentId === id));
  const openings = await db.passage.findMany({
    where: { attachmentId: { in: unmatched }, position: 0, attachment: { teamId } },
    include: { attachment: { select: { name: true } } },
    take: MOST.passages,
  });
  return [...hits, ...openings.map((each) => ({ ...each, name: each.attachment.name }))].map(
    ({ attachmentId, name, page, text }) => ({ attachmentId, name, page, text }),
  );
}

type Occasion = Omit<Situation, 'team' | 'board' | 'passages' | 'lessons'>;

async function onTask(reader: Reader, employee: Employee, taskRun: TaskRun): Promise<Occasion> {
  const { db } = reader;
  const { taskId, cause, commentId, redraftsId } = taskRun;
  const task = await getTask(reader, taskId);
  const comment = commentId && (await db.comment.findUnique({ where: { id: commentId } }));
  const returned = redraftsId && (await db.action.findUnique({ where: { id: redraftsId } }));
  const earlier = await db.taskRun.findMany({
    where: { taskId, run: { employeeId: employee.id } },
    orderBy: { runId: 'desc' },
    take: MOST_QUESTIONS,
  });
  return {
    cause,
    task: await whole(reader, task),
    isAssignee: (await findHeldBy(reader, taskId, employee.id)) !== null,
    request: comment ? comment.body : null,
    thread: [],
    redraft: returned ? { draft: returned.draft as unknown as Draft, note: returned.note } : null,
    related: await relatedTo(reader, task),
    calls: await listPastCalls(reader, employee.id, taskRun),
    mayAsk: earlier.filter((each) => each.cause === 'answered').length < MOST_QUESTIONS,
  };
}

async function inChat(reader: Reader, runId: string): Promise<Occasion> {
  const question = await getQuestion(reader, runId);
  const thread = (await threadBefore(reader, question)).flatMap(({ question: text, answer }): Said[] => [
    { by: 'person', kind: 'comment', text },
    ...(answer ? [{ by: 'employee', kind: 'comment', text: answer } as const] : []),
  ]);
  const nothing = { task: null, isAssignee: false, redraft: null, related: [], mayAsk: false };
  return { ...nothing, cause: 'chat', request: question.text, thread };
}

/** All of it is the employee's own team's, but for a task that a link has handed to that team. */
export async function loadSituation(
  reader: Scope,
  employee: Employee,
  runId: string,
  taskRun: TaskRun | null,
  understand: Understand,
): Promise<Situation> {
  const { teamId, seatId } = employee;
  const occasion = await (taskRun ? onTask(reader, employee, taskRun) : inChat(reader, runId));
  const text = [occasion.request, occasion.task?.title, occasion.task?.body].join('\n');
  const [team, board, passages, code, memory] = await Promise.all([
    reader.db.team.findUniqueOrThrow({ where: { id: teamId }, include: { offering: true } }),
    boardAround(reader, teamId, occasion.task?.id ?? null, text),
    passagesFor(reader, employee, text, understand),
    searchCode(reader, { teamId, seatId, text, take: MOST.code, perFile: 2 }, understand),
    recallForTeam(reader, teamId, occasion, () => understand(text)),
  ]);
  return { ...occasion, team: { name: team.name, offering: team.offering.name }, board, passages, code, ...memory };
}
