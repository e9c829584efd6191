import type { IsoDate } from '../../domain/calendar.js';
import { type Alert, Prisma } from '../generated/client.js';
import { pendingInsights } from '../memory/insights.js';
import type { Reader } from '../scope.js';

export const INBOX_KINDS = [
  ...(['approval', 'unknown_send', 'dead_letter', 'alert', 'flag', 'insight'] as const),
  ...(['task', 'sent_back', 'input', 'mention', 'handoff'] as const),
] as const;
export type InboxKind = (typeof INBOX_KINDS)[number];

export interface InboxEntry {
  kind: InboxKind;
  id: string;
  /** 0 is the most urgent. */
  rank: number;
}

export interface Reach {
  userId: string;
  /** Where they may approve: teams, and the organization itself for what belongs to no team. */
  approves: string[];
  /** Where they may decide on insights. */
  governs: string[];
  sees: string[];
  /** In the organization's zone. A snoozed flag is out of the inbox until it wakes. */
  today: IsoDate;
}

/** What the boards have for one person. A task that waits for a review is no longer its assignee's to move. */
function boardEntries({ organizationId }: Reader, { userId, approves, sees }: Reach): Prisma.Sql {
  const seen = Prisma.sql`task."teamId" = ANY(${sees}::uuid[])`;
  return Prisma.sql`
    SELECT CASE WHEN "sentBack" THEN 'sent_back' ELSE 'task' END, id, CASE WHEN "sentBack" THEN 3 ELSE 7 END
      FROM "Task" WHERE status IN ('assigned', 'in_progress') AND "deletedAt" IS NULL
        AND "assigneeSeatId" = ANY(ARRAY(SELECT id FROM "Seat" WHERE "userId" = ${userId}::uuid AND "teamId" = ANY(${sees}::uuid[])))
    UNION ALL SELECT 'input', question.id, 3 FROM "Comment" question JOIN "Task" task ON task.id = question."taskId"
      WHERE question."organizationId" = ${organizationId}::uuid AND question.open AND ${seen}
        AND coalesce(question."askedId" = ${userId}::uuid, task."teamId" = ANY(${approves}::uuid[]))
    UNION ALL SELECT 'mention', mention.id, 5 FROM "Mention" mention JOIN "Task" task ON task.id = mention."taskId"
      WHERE mention."userId" = ${userId}::uuid AND mention."organizationId" = ${organizationId}::uuid AND ${seen}
    UNION ALL SELECT 'handoff', id, 4 FROM "Handoff"
      WHERE "organizationId" = ${organizationId}::uuid AND status = 'triage' AND "teamId" = ANY(${approves}::uuid[])`;
}

/** The inbox is a query, and has no rows of its own. */
function entriesFor(reader: Reader, reach: Reach): Prisma.Sql {
  const { userId, approves, governs, sees, today } = reach;
  const { organizationId } = reader;
  const mine = Prisma.sql`"organizationId" = ${organizationId}::uuid AND coalesce("teamId", "organizationId") = ANY(${approves}::uuid[])`;
  const byPriority = Prisma.sql`CASE priority WHEN 'critical' THEN 0 WHEN 'high' THEN 3 WHEN 'medium' THEN 4 ELSE 5 END`;
  return Prisma.sql`
    SELECT 'approval' AS kind, id, ${byPriority} AS rank FROM "Action" WHERE ${mine} AND status = 'held'
    UNION ALL SELECT CASE status WHEN 'dead' THEN 'dead_letter' ELSE 'unknown_send' END, id, 2
      FROM "Delivery" WHERE ${mine} AND status IN ('dead', 'unknown')
    UNION ALL SELECT 'alert', id, CASE WHEN kind IN ('notice', 'approval_expired') THEN 6 ELSE 1 END
      FROM "Alert" WHERE ${mine} AND "resolvedAt" IS NULL
    UNION ALL SELECT 'insight', id, 5 FROM (${pendingInsights(reader, governs, today)}) pending
    UNION ALL SELECT 'flag', breach.id, ${byPriority}
      FROM "Breach" breach JOIN "Employee" employee ON employee.id = breach."employeeId" JOIN "Seat" seat ON seat.id = employee."seatId"
      WHERE breach."assigneeId" = ${userId}::uuid AND breach."closedOn" IS NULL AND seat."teamId" = ANY(${sees}::uuid[])
        AND NOT breach."snoozedUntilWorse" AND (breach."snoozedUntil" IS NULL OR breach."snoozedUntil" <= ${today})
    UNION ALL ${boardEntries(reader, reach)}`;
}

export interface Inbox {
  /** The most urgent first, and among equals the oldest. */
  entries: InboxEntry[];
  /** Of all that it holds, whichever kinds and page were asked for. */
  counts: Record<InboxKind, number>;
}

export async function readInbox(
  reader: Reader,
  reach: Reach,
  kinds: readonly InboxKind[],
  after: [rank: number, id: string] | undefined,
  take: number,
): Promise<Inbox> {
  const later = after ? Prisma.sql`AND (rank, id) > (${after[0]}::int, ${after[1]}::uuid)` : Prisma.empty;
  const [{ entries, counts }] = await reader.db.$queryRaw<
    [{ entries: InboxEntry[]; counts: Partial<Inbox['counts']> }]
  >`
    WITH entries AS MATERIALIZED (${entriesFor(reader, reach)}) SELECT
      (SELECT coalesce(json_agg(page ORDER BY rank, id), '[]') FROM (
        SELECT * FROM entries WHERE kind = ANY(${kinds}::text[]) ${later} ORDER BY rank, id LIMIT ${take}) page) AS entries,
      (SELECT coalesce(json_object_agg(kind, count), '{}') FROM (
        SELECT kind, count(*) FROM entries GROUP BY kind) kinds) AS counts`;
  const none = Object.fromEntries(INBOX_KINDS.map((kind) => [kind, 0])) as Inbox['counts'];
  return { entries, counts: { ...none, ...counts } };
}

export function listAlerts({ db, organizationId }: Reader, ids: string[]): Promise<Alert[]> {
  return db.alert.findMany({ where: { organizationId, id: { in: ids } } });
}
