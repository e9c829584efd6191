import type { IsoDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { InsightStatus } from '../../domain/memory/memory.js';
import type { Change } from '../audit/change.js';
import { getEmployee } from '../employees.js';
import { Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { byPerson } from './people-only.js';
import { lastToRemember } from './recall.js';
import { type EntryRow, WITH_INSIGHT } from './rows.js';

/** What a person may make of an insight, and from what. */
const DECISIONS = {
  accepted: ['pending'],
  dismissed: ['pending'],
  retired: ['active', 'accepted'],
  promoted: ['active', 'accepted', 'pending'],
} satisfies Partial<Record<InsightStatus, InsightStatus[]>>;

const WRITTEN = { revision: { status: 'completed' } } satisfies Prisma.InsightEntryWhereInput;

/** Each insight as it was last written, the newest insight first. */
export async function listInsights(
  { db, organizationId }: Reader,
  where: Prisma.InsightWhereInput,
  take?: number,
): Promise<EntryRow[]> {
  const last = {
    where: WRITTEN,
    orderBy: [{ revision: { run: { date: 'desc' } } }, { id: 'desc' }],
    take: 1,
  } satisfies Prisma.InsightEntryFindManyArgs;
  const rows = await db.insight.findMany({
    where: { ...where, organizationId, entries: { some: WRITTEN } },
    select: { entries: { ...last, include: WITH_INSIGHT } },
    orderBy: { id: 'desc' },
    take,
  });
  return rows.flatMap(({ entries }) => entries);
}

/** Selects the insights that wait for review on those teams. One that a later run has deleted waits no longer. */
export function pendingInsights({ organizationId }: Reader, teamIds: string[], today: IsoDate): Prisma.Sql {
  return Prisma.sql`
    SELECT insight.id FROM "Employee" employee JOIN "Seat" seat ON seat.id = employee."seatId"
    JOIN "InsightEntry" entry ON entry."revisionId" = (${lastToRemember(Prisma.sql`employee.id`, today)})
    JOIN "Insight" insight ON insight.id = entry."insightId"
    WHERE employee."organizationId" = ${organizationId}::uuid AND seat."teamId" = ANY(${teamIds}::uuid[])
      AND entry.operation <> 'DELETE' AND insight.status = 'pending'`;
}

/** Call it inside `byPerson`, whose lock makes the check and the change one step. */
export async function decideInsight(
  change: Change,
  where: { id: string; employeeId?: string },
  status: keyof typeof DECISIONS,
  today: IsoDate,
): Promise<void> {
  const [entry] = await listInsights(change, where);
  if (!entry) throw new Fault('not_found', 'There is no such insight.');
  const { id, employeeId, kpi, status: was } = entry.insight;
  if (!(DECISIONS[status] as InsightStatus[]).includes(was)) {
    const state = { pending: 'waits for review', active: 'needs no review' }[was as string] ?? `has been ${was}`;
    throw new Fault('conflict', `That insight ${state}, so it cannot be ${status}.`);
  }
  await change.db.insight.update({ where: { id }, data: { status, decidedOn: today } });
  const { name, teamId, config } = await getEmployee(change, employeeId);
  change.audit({
    action: `insight.${status}`,
    target: { type: 'insight', id, name: `${name}, ${config.scorecard.kpis[kpi]?.label ?? kpi}` },
    teamId,
    before: { status: was },
    after: { status },
  });
}

export function reviewInsight(scope: Scope, id: string, status: 'accepted' | 'dismissed' | 'retired'): Promise<void> {
  return byPerson(scope, (change, today) => decideInsight(change, { id }, status, today));
}
