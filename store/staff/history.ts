import { namesOf } from '../actions/approvers.js';
import type { ActionStatus, Prisma } from '../generated/client.js';
import { type Spend, totalSpend } from '../models/spend.js';
import type { Reader } from '../scope.js';

const select = {
  id: true,
  date: true,
  trigger: true,
  createdAt: true,
  revision: { select: { status: true, problems: true } },
  taskRun: {
    select: { cause: true, task: { select: { id: true, teamId: true, number: true, title: true, deletedAt: true } } },
  },
} satisfies Prisma.RunSelect;

type Row = Prisma.RunGetPayload<{ select: typeof select }>;

export interface Stint extends Row {
  actions: {
    id: string;
    type: string;
    status: ActionStatus;
    edited: boolean;
    decidedBy: { id: string; name: string } | null;
  }[];
  spend: Spend;
}

function listSpendByRun({ db, organizationId }: Reader, runIds: string[]): Promise<(Spend & { runId: string })[]> {
  return db.$queryRaw`
    SELECT revision."runId", count(*)::int AS calls,
      sum("inputTokens"::bigint + "outputTokens")::float8 AS tokens,
      coalesce(sum(cost), 0)::float8 AS dollars,
      coalesce(sum("inputTokens"::bigint + "outputTokens") FILTER (WHERE cost IS NULL), 0)::float8 AS "unpricedTokens"
    FROM "ModelCall" call JOIN "RunRevision" revision ON revision.id = call."revisionId"
    WHERE call."organizationId" = ${organizationId}::uuid AND revision."runId" = ANY(${runIds}::uuid[])
    GROUP BY 1`;
}

/** An employee's analyses and runs on tasks, the latest date first. Chats are their askers' own, and stay out. */
export async function listHistory(
  reader: Reader,
  employeeId: string,
  before: [date: string, id: string] | undefined,
  take: number,
): Promise<Stint[]> {
  const { db, organizationId } = reader;
  const runs = await db.run.findMany({
    where: {
      organizationId,
      employeeId,
      AND: before && { OR: [{ date: { lt: before[0] } }, { date: before[0], id: { lt: before[1] } }] },
      OR: [{ kind: 'analysis' }, { taskRun: { isNot: null } }],
    },
    select,
    orderBy: [{ date: 'desc' }, { id: 'desc' }],
    take,
  });
  const runIds = runs.map(({ id }) => id);
  const [actions, spends] = await Promise.all([
    db.action.findMany({
      where: { organizationId, revision: { runId: { in: runIds } } },
      select: {
        id: true,
        type: true,
        status: true,
        editDistance: true,
        decidedById: true,
        revision: { select: { runId: true } },
      },
      orderBy: { id: 'asc' },
    }),
    listSpendByRun(reader, runIds),
  ]);
  const nameOf = await namesOf(
    reader,
    actions.map(({ decidedById }) => decidedById),
  );
  return runs.map((run) => ({
    ...run,
    actions: actions
      .filter(({ revision }) => revision.runId === run.id)
      .map((action) => ({ ...action, edited: (action.editDistance ?? 0) > 0, decidedBy: nameOf(action.decidedById) })),
    spend: totalSpend(spends.filter(({ runId }) => runId === run.id)),
  }));
}
