import type { IsoDate } from '../../domain/calendar.js';
import { problemOf } from '../../domain/memory/check-directive.js';
import type { Directive, Insight, InsightStatus, Memory } from '../../domain/memory/memory.js';
import { renamedMemory } from '../../domain/memory/recall.js';
import type { Employee } from '../employees.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { loadAliases } from '../subjects.js';
import { directiveOf, type EntryRow, insightOf, WITH_INSIGHT, WITH_SUBJECT } from './rows.js';

const READABLE: InsightStatus[] = ['active', 'accepted'];

/** Those that have not been ended or retired, and have not expired by a date. */
export function standingOn(date: IsoDate): Prisma.DirectiveWhereInput {
  return { endedAt: null, retiredAt: null, OR: [{ lastDay: null }, { lastDay: { gte: date } }] };
}

/** The oldest first. One that a later change of the scorecard or the rules has outdated does not apply. */
export async function directivesInForce(
  { db, organizationId }: Reader,
  { id: employeeId, config }: Pick<Employee, 'id' | 'config'>,
  date: IsoDate,
): Promise<Directive[]> {
  const rows = await db.directive.findMany({
    where: { organizationId, employeeId, ...standingOn(date) },
    include: WITH_SUBJECT,
    orderBy: { id: 'asc' },
  });
  return rows.map(directiveOf).filter((directive) => problemOf(config, directive) === null);
}

/** Selects the completed revision that last left an employee's memory, up to a date. */
export function lastToRemember(employeeId: Prisma.Sql, date: IsoDate): Prisma.Sql {
  return Prisma.sql`
    SELECT revision.id FROM "Run" run JOIN "RunRevision" revision ON revision."runId" = run.id
    WHERE run."employeeId" = ${employeeId} AND run.date <= ${date} AND revision.status = 'completed'
      AND EXISTS (SELECT FROM "InsightEntry" WHERE "revisionId" = revision.id)
    ORDER BY run.date DESC, revision.id DESC LIMIT 1`;
}

/** The insights that a revision left, of those that now have one of the statuses. */
export async function entriesLeftBy(
  { db, organizationId }: Reader,
  revisionId: string | null | undefined,
  statuses = READABLE,
): Promise<EntryRow[]> {
  if (!revisionId) return [];
  return db.insightEntry.findMany({
    where: { organizationId, revisionId, operation: { not: 'DELETE' }, insight: { status: { in: statuses } } },
    include: WITH_INSIGHT,
    orderBy: { position: 'asc' },
  });
}

/** What an employee remembers on a date. A run of a later date has no part in it. */
export async function entriesOn(
  reader: Reader,
  employeeId: string,
  date: IsoDate,
  statuses?: InsightStatus[],
): Promise<EntryRow[]> {
  const [last] = await reader.db.$queryRaw<{ id: string }[]>(lastToRemember(Prisma.sql`${employeeId}::uuid`, date));
  return entriesLeftBy(reader, last?.id, statuses);
}

export async function recordUses(
  { db, organizationId }: Reader,
  revisionId: string,
  directives: Directive[],
  entries: { id: string }[],
): Promise<void> {
  const used = [...directives.map(({ id }) => ({ directiveId: id })), ...entries.map(({ id }) => ({ entryId: id }))];
  const data = used.map((use) => ({ ...use, organizationId, revisionId }));
  if (data.length > 0) await db.memoryUse.createMany({ data, skipDuplicates: true });
}

/** Gives a revision the insights that its twin was given, so that it writes the same report. */
export async function repeatUses(reader: Reader, revisionId: string, twinId: string): Promise<void> {
  const { db, organizationId } = reader;
  await db.memoryUse.deleteMany({ where: { organizationId, revisionId, entryId: { not: null } } });
  const where = { organizationId, uses: { some: { revisionId: twinId } } };
  await recordUses(reader, revisionId, [], await db.insightEntry.findMany({ where, select: { id: true } }));
}

/** The insights that a revision was given, whatever has become of them since. */
export async function recalledBy({ db, organizationId }: Reader, revisionId: string): Promise<Insight[]> {
  const rows = await db.insightEntry.findMany({
    where: { organizationId, uses: { some: { revisionId } } },
    include: WITH_INSIGHT,
    orderBy: { position: 'asc' },
  });
  return rows.map(insightOf);
}

/**
 * An employee's present directives and insights, for a run that is not an analysis. The revision is recorded as having
 * used them, so retiring one marks it. `date` is in the organization's zone.
 */
export async function recallMemory(
  reader: Reader,
  revisionId: string,
  employee: Pick<Employee, 'id' | 'config'>,
  date: IsoDate,
): Promise<Memory> {
  const [directives, entries, aliases] = await Promise.all([
    directivesInForce(reader, employee, date),
    entriesOn(reader, employee.id, date),
    loadAliases(reader),
  ]);
  await recordUses(reader, revisionId, directives, entries);
  return renamedMemory({ directives, insights: entries.map(insightOf) }, [], aliases);
}
