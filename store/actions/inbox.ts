import type { IsoDate } from '../../domain/calendar.js';
import { type Alert, Prisma } from '../generated/client.js';
import { pendingInsights } from '../memory/insights.js';
import type { Reader } from '../scope.js';

export const INBOX_KINDS = ['approval', 'unknown_send', 'dead_letter', 'alert', 'flag', 'insight'] as const;

export interface InboxEntry {
  kind: (typeof INBOX_KINDS)[number];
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

/** The inbox is a query, and has no rows of its own. */
function entriesFor(reader: Reader, { userId, approves, governs, sees, today }: Reach): Prisma.Sql {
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
        AND NOT breach."snoozedUntilWorse" AND (breach."snoozedUntil" IS NULL OR breach."snoozedUntil" <= ${today})`;
}

/** The most urgent first, and among equals the oldest. */
export function listInbox(
  reader: Reader,
  reach: Reach,
  after: [rank: number, id: string] | undefined,
  take: number,
): Promise<InboxEntry[]> {
  const later = after ? Prisma.sql`WHERE (rank, id) > (${after[0]}::int, ${after[1]}::uuid)` : Prisma.empty;
  return reader.db
    .$queryRaw`SELECT * FROM (${entriesFor(reader, reach)}) entries ${later} ORDER BY rank, id LIMIT ${take}`;
}

export async function countInbox(reader: Reader, reach: Reach): Promise<number> {
  const [row] = await reader.db.$queryRaw<
    { count: number }[]
  >`SELECT count(*)::int FROM (${entriesFor(reader, reach)}) entries`;
  return row?.count ?? 0;
}

export function listAlerts({ db, organizationId }: Reader, ids: string[]): Promise<Alert[]> {
  return db.alert.findMany({ where: { organizationId, id: { in: ids } } });
}
