import type { IsoDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { ANALYSIS_STEPS, type RunOutcome } from '../../domain/results.js';
import { type Change, inChange } from '../audit/change.js';
import type { Transaction } from '../database.js';
import type { Prisma, Run, RunRevision, RunStatus } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';

export type Revision = RunRevision & { run: Run };

const OPEN = { in: ['queued', 'running'] } satisfies Prisma.EnumRunStatusFilter;

export function getRevision({ db, organizationId }: Reader, id: string): Promise<Revision> {
  return db.runRevision.findUniqueOrThrow({ where: { id, organizationId }, include: { run: true } });
}

/** Saves a step's results, unless the revision has ended: an attempt that was given up for dead may still arrive. */
export function writeRevision(
  { db, organizationId }: Scope,
  id: string,
  data: Prisma.RunRevisionUncheckedUpdateManyInput,
  alongside?: (tx: Transaction) => Promise<unknown>,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.runRevision.updateMany({
      where: { id, organizationId, status: OPEN },
      data: { ...data, status: 'running' },
    });
    if (count === 0) throw new Fault('conflict', 'The run has ended already.');
    await alongside?.(tx);
  });
}

/** A run's newest revision, or the one of that number. */
export async function findRevision({ db, organizationId }: Reader, runId: string, number?: number): Promise<Revision> {
  const revision = await db.runRevision.findFirst({
    where: { organizationId, runId, number },
    orderBy: { number: 'desc' },
    include: { run: true },
  });
  if (!revision) throw new Fault('not_found', 'The run has no such revision.');
  return revision;
}

/** The last analysis of the latest date that has one in those states, of all dates or of those before one. */
export async function findLatestId(
  { db, organizationId }: Reader,
  employeeId: string,
  statuses?: RunStatus[],
  before?: IsoDate,
): Promise<string | null> {
  // Joined so that PostgreSQL walks the runs back from the latest, and does not sort all that there have been.
  const [found] = await db.$queryRaw<{ id: string }[]>`
    SELECT revision.id FROM "Run" run, LATERAL (
      SELECT id FROM "RunRevision" WHERE "runId" = run.id
        AND (${!statuses} OR status = ANY(${statuses ?? []}::"RunStatus"[])) ORDER BY id DESC LIMIT 1) revision
    WHERE run."organizationId" = ${organizationId}::uuid AND run."employeeId" = ${employeeId}::uuid
      AND run.kind = 'analysis' AND (${!before} OR run.date < ${before ?? ''})
    ORDER BY run.date DESC, revision.id DESC LIMIT 1`;
  return found?.id ?? null;
}

/**
 * A completed revision of the same run that had the same data, configuration, settings and directives, and recalled
 * no insight that has been retired since.
 */
export function findTwin(
  { db, organizationId }: Reader,
  revision: Revision,
  dataHash: string,
): Promise<RunRevision | null> {
  const { runId, employeeVersionId, contextHash } = revision;
  return db.runRevision.findFirst({
    where: {
      organizationId,
      runId,
      employeeVersionId,
      contextHash,
      status: 'completed',
      snapshot: { dataHash },
      memoryUses: { none: { entry: { insight: { status: 'retired' } } } },
    },
    orderBy: { number: 'desc' },
  });
}

/** Ends a revision once, with the steps that it never reached. Null if it had ended already. */
export async function closeRevision(
  change: Change,
  id: string,
  status: RunOutcome | 'cancelled',
  problems?: string[],
): Promise<Revision | null> {
  const { db: tx, organizationId, audit } = change;
  const now = new Date();
  const { count } = await tx.runRevision.updateMany({
    where: { id, organizationId, status: OPEN },
    data: { status, problems, finishedAt: now },
  });
  if (count === 0) return null;

  const skipped = { organizationId, revisionId: id, status: 'skipped', attempts: 0, startedAt: now } as const;
  const revision = await getRevision(change, id);
  const { run, number } = revision;
  if (run.kind === 'analysis')
    await tx.runStep.createMany({ data: ANALYSIS_STEPS.map((name) => ({ ...skipped, name })), skipDuplicates: true });
  const employee = await tx.employee.findUniqueOrThrow({ where: { id: run.employeeId }, include: { seat: true } });
  audit({
    action: `${run.kind === 'analysis' ? 'run' : 'agent_run'}.${status}`,
    target: { type: 'run', id: run.id, name: `${employee.name}, ${run.date}` },
    teamId: employee.seat.teamId,
    before: { status: 'running' },
    after: { status, revision: number },
  });
  return revision;
}

/** A revision's outcome and all that `alongside` does commit together, and once. */
export function endRevision(
  scope: Scope,
  id: string,
  status: RunOutcome,
  alongside: (change: Change, revision: Revision) => Promise<void>,
  problems?: string[],
): Promise<void> {
  return inChange(scope, async (change) => {
    const revision = await closeRevision(change, id, status, problems);
    if (revision) await alongside(change, revision);
  });
}

export function listOpenAnalyses({ db, organizationId }: Reader): Promise<Revision[]> {
  return db.runRevision.findMany({
    where: { organizationId, status: OPEN, run: { kind: 'analysis' } },
    include: { run: true },
  });
}

export async function hasBrief({ db, organizationId }: Reader, employeeId: string, date: string): Promise<boolean> {
  return (
    (await db.runRevision.count({
      where: { status: 'completed', run: { organizationId, employeeId, kind: 'analysis', date } },
    })) > 0
  );
}

/**
 * Nothing, once a later day up to `today` or a later reading of the same day has been analyzed. If no such reading gave
 * a brief, though, the day still lacks one.
 */
export async function leftToPropose(
  { db, organizationId }: Reader,
  { run: { employeeId, date }, readAt }: Revision,
  today: IsoDate,
): Promise<'all' | 'brief' | 'nothing'> {
  const own = { organizationId, employeeId, kind: 'analysis' } as const;
  const OR: Prisma.RunRevisionWhereInput[] = [{ run: { ...own, date: { gt: date, lte: today } } }];
  if (readAt) OR.push({ readAt: { gt: readAt }, run: { ...own, date, trigger: { not: 'backfill' } } });
  const later = await db.runRevision.findMany({
    where: { status: { in: ['completed', 'unchanged', 'blocked'] }, OR },
    select: { status: true, run: { select: { date: true } } },
  });
  if (later.length === 0) return 'all';
  return later.some(({ status, run }) => status === 'completed' || run.date !== date) ? 'nothing' : 'brief';
}
