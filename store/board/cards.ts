import { searchWords } from '../../domain/attachments/words.js';
import { MOST_COUNTED, TASK_STATUSES, type TaskStatus, type TaskType } from '../../domain/board/tasks.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

export const TASK_REF = { id: true, teamId: true, number: true, title: true, type: true, status: true } as const;

const MOST_WORDS = 12;
/** Words that this many tasks have. */
const COMMON = 5000;

export interface CardFilter {
  teamIds: string[];
  status?: TaskStatus | undefined;
  type?: TaskType | undefined;
  /** Null finds those that nobody has. */
  seatIds?: string[] | null | undefined;
  /** Words, each of which may be the start of one, or a number such as `#12`. */
  q?: string | undefined;
}

function matching(q: string): Prisma.Sql {
  const words = searchWords(q).slice(0, MOST_WORDS);
  const query = words.map((word) => `${word}:*`).join(' & ');
  const byWords = words.length > 0 ? Prisma.sql`search @@ to_tsquery('simple', ${query})` : Prisma.sql`false`;
  const [, mark, number] = /^(#?)(\d{1,9})$/.exec(q.trim()) ?? [];
  if (!number) return byWords;
  return Prisma.sql`(number = ${Number(number)} OR ${mark ? Prisma.sql`false` : byWords})`;
}

function whereOf({ organizationId }: Reader, { teamIds, status, type, seatIds, q }: CardFilter): Prisma.Sql {
  const [only, other] = teamIds;
  const conditions = [
    // With one team, the index gives a column in order. The caller has found the teams in the organization's chart.
    only && !other ? Prisma.sql`"teamId" = ${only}::uuid` : Prisma.sql`"teamId" = ANY(${teamIds}::uuid[])`,
    Prisma.sql`"organizationId" = ${organizationId}::uuid AND "deletedAt" IS NULL`,
    status && Prisma.sql`status = ${status}::"TaskStatus"`,
    type && Prisma.sql`type = ${type}::"TaskType"`,
    seatIds === null
      ? Prisma.sql`"assigneeSeatId" IS NULL`
      : seatIds && Prisma.sql`"assigneeSeatId" = ANY(${seatIds}::uuid[])`,
    q?.trim() && matching(q),
  ];
  return Prisma.join(conditions.filter(Boolean), ' AND ');
}

export interface CardRow {
  id: string;
  teamId: string;
  number: number;
  title: string;
  type: TaskType;
  status: TaskStatus;
  position: number;
  version: number;
  assigneeSeatId: string | null;
  parentId: string | null;
  actionId: string | null;
  sentBack: boolean;
  createdAt: Date;
  updatedAt: Date;
}

const COLUMNS = Prisma.sql`id, "teamId", number, title, type, status, position, version, "assigneeSeatId", "parentId",
  "actionId", "sentBack", "createdAt", "updatedAt"`;

/** One status comes in its column's order, and otherwise the newest comes first. */
export function listCards(
  reader: Reader,
  filter: CardFilter,
  after: [position: number, id: string] | undefined,
  take: number,
): Promise<CardRow[]> {
  const [later, order] = filter.status
    ? [after && Prisma.sql`(position, id) > (${after[0]}::float8, ${after[1]}::uuid)`, Prisma.sql`position, id`]
    : [after && Prisma.sql`id < ${after[1]}::uuid`, Prisma.sql`id DESC`];
  return reader.db.$queryRaw`SELECT ${COLUMNS} FROM "Task"
    WHERE ${whereOf(reader, filter)} AND ${later ?? Prisma.sql`true`} ORDER BY ${order} LIMIT ${take}`;
}

/**
 * The top of every column, as of one moment. Each card has the count of its column, up to the limit of counting. Rare
 * words are found by their index, and common ones by walking down each column: the planner cannot tell which is which.
 */
export function listColumns(
  reader: Reader,
  filter: CardFilter,
  take: number,
): Promise<(CardRow & { count: number })[]> {
  const searching = Boolean(filter.q?.trim());
  const columns = TASK_STATUSES.map(
    (status) => Prisma.sql`(
      SELECT id, (count(*) OVER ())::int AS count FROM (
        (SELECT id, position FROM found WHERE (SELECT rare FROM words) AND status = ${status}::"TaskStatus"
          ORDER BY position, id LIMIT ${MOST_COUNTED})
        UNION ALL (SELECT id, position FROM "Task" WHERE NOT (SELECT rare FROM words) AND ${whereOf(reader, { ...filter, status })}
          ORDER BY position, id LIMIT ${MOST_COUNTED})
      ) counted ORDER BY position, id LIMIT ${take})`,
  );
  return reader.db.$queryRaw`
    WITH found AS MATERIALIZED (
      SELECT id, status, position FROM "Task" WHERE ${searching} AND ${whereOf(reader, filter)} LIMIT ${COMMON}
    ), words AS MATERIALIZED (SELECT ${searching} AND count(*) < ${COMMON} AS rare FROM found)
    SELECT ${COLUMNS}, count FROM (${Prisma.join(columns, ' UNION ALL ')}) top JOIN "Task" USING (id) ORDER BY position, id`;
}

export function teamOfTask({ db, organizationId }: Reader, id: string): Promise<{ teamId: string } | null> {
  return db.task.findUnique({ where: { id, organizationId, deletedAt: null }, select: { teamId: true } });
}
