import { checkQuestion, MOST_QUESTIONS_A_MINUTE } from '../../domain/agent/limits.js';
import { Fault } from '../../domain/errors.js';
import type { RevisionRef } from '../../domain/work.js';
import { type Change, inChange } from '../audit/change.js';
import { getEmployee } from '../employees.js';
import { Prisma, type Question } from '../generated/client.js';
import { openAgentRun } from '../runs/open-agent-run.js';
import type { Reader, Scope } from '../scope.js';
import { refuseIfPaused } from '../staff/pause.js';

export interface NewQuestion {
  employeeId: string;
  /** Names what caused it, uniquely in the organization. The same event again gives the same run. */
  eventKey: string;
  /** Questions to one employee under one key follow one another. */
  conversationKey: string;
  text: string;
  askerUserId?: string | undefined;
  /** Whose rate it counts against, for an asker with no account. Default: the conversation's. */
  askerKey?: string | undefined;
  /** `recipient` is the channel's own, and goes into the reply's delivery as it is. */
  replyTo: { channel: 'portal' } | { channel: 'slack'; recipient: string };
}

export interface RecordedQuestion extends RevisionRef {
  conversationId: string;
  /** False where the event had been recorded already. */
  isNew: boolean;
}

async function refuseIfHasty({ db, organizationId }: Change, askerKey: string): Promise<void> {
  const askedAt = { gt: new Date(Date.now() - 60_000) };
  if ((await db.question.count({ where: { organizationId, askerKey, askedAt } })) >= MOST_QUESTIONS_A_MINUTE)
    throw new Fault(
      'too_many',
      `That is over the limit of ${MOST_QUESTIONS_A_MINUTE} questions a minute. Ask again shortly.`,
    );
}

/** For a caller whose own rows must commit with the question. A Fault leaves the transaction usable and unchanged. */
export async function addQuestion(change: Change, asked: NewQuestion): Promise<RecordedQuestion> {
  const { db, organizationId, audit } = change;
  const { eventKey, conversationKey: key, askerUserId: askerId, replyTo } = asked;
  const text = checkQuestion(asked.text);
  const askerKey = askerId ?? asked.askerKey ?? key;
  // One asker's questions take turns, so that neither an event's twin nor a burst slips past the checks below.
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('questions'), hashtext(${organizationId + askerKey}))`;
  const known = await db.question.findFirst({ where: { run: { organizationId, eventKey } }, include: { run: true } });
  if (known) {
    const { conversationId, runId, run } = known;
    const revisionId = run.revisionId as string;
    return { organizationId, employeeId: run.employeeId, runId, revisionId, conversationId, isNew: false };
  }
  await refuseIfPaused(change, asked.employeeId);
  await refuseIfHasty(change, askerKey);

  const employee = await getEmployee(change, asked.employeeId);
  const { id: employeeId, name, teamId } = employee;
  const inPortal = replyTo.channel === 'portal';
  const { id: conversationId, length: position } = await db.conversation.upsert({
    where: { employeeId_key: { employeeId, key } },
    create: { organizationId, employeeId, key, ownerId: inPortal ? askerId : null },
    update: { length: { increment: 1 }, askedAt: new Date() },
  });
  const { runId, revisionId, date } = await openAgentRun(change, employee, eventKey);
  const address = inPortal ? ({ channel: 'dashboard', recipient: 'Portal' } as const) : replyTo;
  await db.question.createMany({
    data: { runId, organizationId, conversationId, position, text, askerId, askerKey, ...address },
  });
  audit({
    action: 'question.asked',
    target: { type: 'run', id: runId, name: `${name}, ${date}` },
    teamId,
    after: { channel: replyTo.channel },
  });
  return { organizationId, employeeId, runId, revisionId, conversationId, isNew: true };
}

/** Records a question and its run. One that is too long, empty or over the asker's rate is a Fault, fit to be shown. */
export function recordQuestion(scope: Scope, asked: NewQuestion): Promise<RecordedQuestion> {
  return inChange(scope, (change) => addQuestion(change, asked));
}

export function getQuestion({ db, organizationId }: Reader, runId: string): Promise<Question> {
  return db.question.findUniqueOrThrow({ where: { runId, organizationId } });
}

/** The first unanswered question of each conversation, or of one. Only these are started, which keeps the order. */
export function listDueQuestions({ db, organizationId }: Reader, conversationId?: string): Promise<RevisionRef[]> {
  const only = conversationId ? Prisma.sql`AND question."conversationId" = ${conversationId}::uuid` : Prisma.empty;
  return db.$queryRaw<RevisionRef[]>`
    SELECT DISTINCT ON (question."conversationId")
      run."organizationId", run."employeeId", run.id AS "runId", revision.id AS "revisionId"
    FROM "RunRevision" revision
    JOIN "Run" run ON run.id = revision."runId"
    JOIN "Question" question ON question."runId" = run.id
    WHERE revision."organizationId" = ${organizationId}::uuid AND revision.status IN ('queued', 'running') ${only}
    ORDER BY question."conversationId", question.position LIMIT 500`;
}
