import { DAY_MS } from '../../domain/calendar.js';
import { isPleasantry, readFollowUp } from '../../domain/slack/follow-ups.js';
import type { HeardClick, HeardMessage } from '../../domain/slack/incoming.js';
import type { Database } from '../database.js';
import type { Prisma, SlackEvent } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { codeHashIn } from './links.js';

/** How long the process that took an event has to hand it to Temporal, before any other may. */
const CLAIM_MS = 5000;
/** How long after that an unfinished event is looked at again, in case its workflow was lost. */
const RECHECK_MS = 2 * 60_000;
const MOST_AT_ONCE = 100;
/** Slack retries for a day at most. The rest is how long a thread takes follow-ups. */
const KEPT_MS = 30 * DAY_MS;

function fromNow(ms: number): Date {
  return new Date(Date.now() + ms);
}

/** Null if it is a twin or a retry of one that is there already. */
async function insert(
  { db, organizationId }: Reader,
  event: Omit<Prisma.SlackEventCreateManyInput, 'organizationId'>,
): Promise<SlackEvent | null> {
  const data = { organizationId, dueAt: fromNow(CLAIM_MS), ...event };
  return (await db.slackEvent.createManyAndReturn({ data, skipDuplicates: true }))[0] ?? null;
}

export function recordClick(reader: Reader, click: HeardClick): Promise<SlackEvent | null> {
  return insert(reader, { ...click, kind: 'click' });
}

/**
 * Records a message that is meant for Cadre, and gives it if it is new. No other message's text is kept. With
 * `later`, the caller does not start it, so it is due at once.
 */
export async function recordMessage(
  reader: Reader,
  { addressed, ...heard }: HeardMessage,
  later = false,
): Promise<SlackEvent | null> {
  const message = { ...heard, ...(later && { dueAt: new Date() }) };
  const { key, channel, thread, ts, text, direct } = message;
  const codeHash = codeHashIn(text);
  // Wherever it is pasted, so that nobody who reads it there can use it.
  if (codeHash) return insert(reader, { ...message, kind: 'link', text: null, target: codeHash });
  // A bare mention asks what Cadre can do.
  if (addressed && (text || direct) && isPleasantry(text)) return null;
  if (addressed) return insert(reader, { ...message, kind: 'question' });
  if (thread === ts) return null;

  const last = await reader.db.slackEvent.findFirst({
    where: { organizationId: reader.organizationId, channel, thread, ts: { lt: ts }, kind: { not: 'link' } },
    orderBy: [{ ts: 'desc' }, { kind: 'asc' }],
  });
  const kind = last && readFollowUp(last, message);
  if (kind === 'question') return insert(reader, { ...message, kind });
  // Under a key of its own, so that it cannot stand in the way of a mention that is its twin.
  if (kind) await insert(reader, { ...message, kind, key: `${key}/aside`, text: null, dueAt: null });
  return null;
}

/** Takes the events of every organization that nobody is known to be working on. */
export function claimDueEvents(db: Database, most = MOST_AT_ONCE): Promise<SlackEvent[]> {
  return db.$queryRaw`
    UPDATE "SlackEvent" SET "dueAt" = ${fromNow(CLAIM_MS)} WHERE id IN (
      SELECT id FROM "SlackEvent" WHERE "dueAt" <= ${new Date()} ORDER BY id LIMIT ${most} FOR UPDATE SKIP LOCKED)
    RETURNING *`;
}

export async function markStarted({ db }: Reader, id: string): Promise<void> {
  await db.slackEvent.updateMany({ where: { id, dueAt: { not: null } }, data: { dueAt: fromNow(RECHECK_MS) } });
}

export function getEvent({ db, organizationId }: Reader, id: string): Promise<SlackEvent> {
  return db.slackEvent.findUniqueOrThrow({ where: { id, organizationId } });
}

export type Settlement = Partial<
  Pick<SlackEvent, 'notice' | 'employeeId' | 'conversationKey' | 'recipient' | 'revisionId' | 'dueAt'>
>;

/** The first word on an event stands. */
export async function settleEvent({ db }: Reader, id: string, settlement: Settlement): Promise<void> {
  const data = { ...settlement, text: null, settledAt: new Date() };
  await db.slackEvent.updateMany({ where: { id, settledAt: null }, data });
}

export async function finishEvent({ db }: Reader, id: string): Promise<void> {
  await db.slackEvent.update({ where: { id }, data: { dueAt: null, text: null, notice: null } });
}

export async function lastHeardAt({ db, organizationId }: Reader): Promise<Date | null> {
  return (await db.slackEvent.findFirst({ where: { organizationId }, orderBy: { id: 'desc' } }))?.createdAt ?? null;
}

export async function forgetOldEvents({ db, organizationId }: Reader): Promise<void> {
  await db.slackEvent.deleteMany({ where: { organizationId, dueAt: null, createdAt: { lt: fromNow(-KEPT_MS) } } });
}
