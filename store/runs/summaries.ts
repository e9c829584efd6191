import { TASK_EVENT } from '../board/task-runs.js';
import type { Prisma, RunStatus, RunTrigger } from '../generated/client.js';
import { listMarks } from '../memory/marks.js';
import type { Reader } from '../scope.js';

export interface RunSummary {
  id: string;
  employee: { id: string; name: string };
  date: string;
  trigger: RunTrigger | 'question' | 'task';
  /** The number of the revision that the rest is about. */
  revision: number;
  revisionId: string;
  status: RunStatus;
  problems: string[];
  flags: number;
  /** Some revision of it used a directive or an insight that has been retired since. */
  needsReview: boolean;
  requestedAt: string;
  finishedAt: string | null;
}

export interface RunFilter {
  teamIds?: string[];
  employeeId?: string | undefined;
  status?: RunStatus | undefined;
  /** The date and id of the last run on the page before. */
  after?: [string, string] | undefined;
}

const SUMMARY = {
  id: true,
  number: true,
  status: true,
  problems: true,
  createdAt: true,
  finishedAt: true,
  run: {
    select: { id: true, date: true, trigger: true, eventKey: true, employee: { select: { id: true, name: true } } },
  },
} satisfies Prisma.RunRevisionSelect;

/** In the order of `revisionIds`. */
export async function summarize(reader: Reader, revisionIds: string[]): Promise<RunSummary[]> {
  const { db, organizationId } = reader;
  const [rows, counts, marks] = await Promise.all([
    db.runRevision.findMany({ where: { organizationId, id: { in: revisionIds } }, select: SUMMARY }),
    db.flag.groupBy({ by: 'revisionId', where: { revisionId: { in: revisionIds } }, _count: true }),
    listMarks(reader, { revisions: { some: { id: { in: revisionIds } } } }),
  ]);
  return rows
    .sort((a, b) => revisionIds.indexOf(a.id) - revisionIds.indexOf(b.id))
    .map(({ id, number, status, problems, createdAt, finishedAt, run }) => ({
      ...run,
      trigger: run.trigger ?? (run.eventKey?.startsWith(TASK_EVENT) ? 'task' : 'question'),
      revision: number,
      revisionId: id,
      status,
      problems,
      flags: counts.find(({ revisionId }) => revisionId === id)?._count ?? 0,
      needsReview: marks.some(({ runId }) => runId === run.id),
      requestedAt: createdAt.toISOString(),
      finishedAt: finishedAt?.toISOString() ?? null,
    }));
}

/** Analyses, the latest date first, each as its newest revision. */
export async function listRuns(
  reader: Reader,
  { teamIds, employeeId, status, after }: RunFilter,
  take: number,
): Promise<RunSummary[]> {
  const runs = await reader.db.run.findMany({
    where: {
      organizationId: reader.organizationId,
      kind: 'analysis',
      employeeId,
      ...(teamIds && { employee: { seat: { teamId: { in: teamIds } } } }),
      ...(status && { revision: { status } }),
      ...(after && { OR: [{ date: { lt: after[0] } }, { date: after[0], id: { lt: after[1] } }] }),
    },
    orderBy: [{ date: 'desc' }, { id: 'desc' }],
    select: { revisionId: true },
    take,
  });
  return summarize(
    reader,
    runs.flatMap(({ revisionId }) => revisionId ?? []),
  );
}

export async function listRevisions(reader: Reader, runId: string): Promise<RunSummary[]> {
  const where = { organizationId: reader.organizationId, runId };
  const rows = await reader.db.runRevision.findMany({
    where,
    select: { id: true },
    orderBy: { number: 'desc' },
    take: 100,
  });
  return summarize(
    reader,
    rows.map(({ id }) => id),
  );
}
