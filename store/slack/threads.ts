import type { Delivery, SlackEvent } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** After this long a silence, a direct message begins a new conversation. */
const CONVERSATION_GAP_MS = 12 * 3_600_000;

/** Whether an earlier message in its thread has yet to be acted on. */
export async function isBehindAnother({ db, organizationId }: Reader, event: SlackEvent): Promise<boolean> {
  const { channel, thread, ts } = event;
  const waiting = { kind: { not: 'click' }, settledAt: null, dueAt: { not: null } } as const;
  return (await db.slackEvent.count({ where: { organizationId, channel, thread, ts: { lt: ts }, ...waiting } })) > 0;
}

/** The question that this one goes on from: the last in its thread, or the last whose answer came to this direct conversation. */
export async function findPrevious({ db, organizationId }: Reader, event: SlackEvent): Promise<SlackEvent | null> {
  const { channel, thread, member, direct } = event;
  const answered = { organizationId, revisionId: { not: null } };
  const orderBy = { settledAt: 'desc' } as const;
  const inThread = thread ? await db.slackEvent.findFirst({ where: { ...answered, channel, thread }, orderBy }) : null;
  if (inThread || !direct) return inThread;
  const recent = { member, createdAt: { gt: new Date(Date.now() - CONVERSATION_GAP_MS) } };
  return db.slackEvent.findFirst({ where: { ...answered, ...recent, recipient: { in: [channel, member] } }, orderBy });
}

export function findQuestionEvent({ db, organizationId }: Reader, revisionId: string): Promise<SlackEvent | null> {
  return db.slackEvent.findFirst({ where: { organizationId, revisionId } });
}

export async function conversationOf({ db, organizationId }: Reader, revisionId: string): Promise<string> {
  return (await db.question.findFirstOrThrow({ where: { organizationId, run: { revisionId } } })).conversationId;
}

/** How far a question's run has got. Its delivery is the answer, or else the word that there is none. */
export async function findAnswer(
  { db, organizationId }: Reader,
  revisionId: string,
): Promise<{ ended: boolean; delivery: Delivery | null }> {
  const { runId, finishedAt } = await db.runRevision.findUniqueOrThrow({ where: { id: revisionId, organizationId } });
  if (!finishedAt) return { ended: false, delivery: null };
  const delivery =
    (await db.delivery.findFirst({ where: { channel: 'slack', action: { revisionId, type: 'reply' } } })) ??
    (await db.delivery.findFirst({ where: { alert: { organizationId, kind: 'unanswered', key: runId } } }));
  return { ended: true, delivery };
}
