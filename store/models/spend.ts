import type { IsoDate } from '../../domain/calendar.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

export interface SpendRow {
  /** Null for indexing, and for people's searches. */
  employeeId: string | null;
  step: string;
  connection: string;
  model: string;
  today: boolean;
  calls: number;
  tokens: number;
  dollars: number;
  /** Tokens of models without a price, which `dollars` leaves out. */
  unpricedTokens: number;
}

export type Spend = Pick<SpendRow, 'calls' | 'tokens' | 'dollars' | 'unpricedTokens'>;

/** The columns of a `Spend`, over rows of "ModelCall". */
export const SPEND = Prisma.sql`count(*)::int AS calls,
  coalesce(sum("inputTokens"::bigint + "outputTokens"), 0)::float8 AS tokens,
  coalesce(sum(cost), 0)::float8 AS dollars,
  coalesce(sum("inputTokens"::bigint + "outputTokens") FILTER (WHERE cost IS NULL), 0)::float8 AS "unpricedTokens"`;

export function totalSpend(rows: Spend[]): Spend {
  const sum = (field: keyof Spend): number => rows.reduce((all, row) => all + row[field], 0);
  const dollars = Number(sum('dollars').toFixed(10));
  return { calls: sum('calls'), tokens: sum('tokens'), dollars, unpricedTokens: sum('unpricedTokens') };
}

export function listSpend(
  { db, organizationId }: Reader,
  employeeIds: string[],
  from: IsoDate,
  today: IsoDate,
  withUnattributed = false,
): Promise<SpendRow[]> {
  return db.$queryRaw`
    SELECT "employeeId", step, "routeName" AS connection, model, day = ${today} AS today,
      ${SPEND}
    FROM "ModelCall"
    WHERE "organizationId" = ${organizationId}::uuid AND day >= ${from}
      AND ("employeeId" = ANY(${employeeIds}::uuid[]) OR ("employeeId" IS NULL AND ${withUnattributed}))
    GROUP BY 1, 2, 3, 4, 5`;
}
