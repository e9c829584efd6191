import { Fault } from '../../domain/errors.js';
import { getEmployee } from '../employees.js';
import type { Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { byPerson } from './people-only.js';

/** A mark is a query, so a run that was under way at the retirement has one too. A quiet day reads no insight. */
const MARKED = {
  reviewedAt: null,
  revision: { status: { not: 'failed' } },
  OR: [
    { directive: { retiredAt: { not: null } } },
    { entry: { insight: { status: 'retired' } }, revision: { status: { not: 'unchanged' } } },
  ],
} satisfies Prisma.MemoryUseWhereInput;

export interface Mark {
  runId: string;
  /** Of the directive or the insight that has been retired. */
  id: string;
}

/** One for each revision that used something retired, until a person has reviewed its run. */
export async function listMarks({ db, organizationId }: Reader, run: Prisma.RunWhereInput): Promise<Mark[]> {
  // Usually nothing has been retired, and the query below takes longer to plan than this one to run.
  const retired = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM "Directive" WHERE "organizationId" = ${organizationId}::uuid AND "retiredAt" IS NOT NULL
    UNION ALL SELECT 1 FROM "Insight" WHERE "organizationId" = ${organizationId}::uuid AND status = 'retired' LIMIT 1`;
  if (retired.length === 0) return [];
  const uses = await db.memoryUse.findMany({
    where: { organizationId, AND: [MARKED, { revision: { run } }] },
    select: { directiveId: true, entry: { select: { insightId: true } }, revision: { select: { runId: true } } },
  });
  return uses.map(({ directiveId, entry, revision }) => ({
    ...revision,
    id: directiveId ?? (entry?.insightId as string),
  }));
}

/** Clears the marks of one run, or those that one retired directive or insight left on all of an employee's. */
export function clearMarks(
  scope: Scope,
  employeeId: string,
  of: { runId: string } | { retiredId: string },
): Promise<void> {
  return byPerson(scope, async (change) => {
    const { db, organizationId, audit } = change;
    const { name, teamId } = await getEmployee(change, employeeId);
    const chosen: Prisma.MemoryUseWhereInput =
      'runId' in of
        ? { revision: of }
        : { OR: [{ directiveId: of.retiredId }, { entry: { insightId: of.retiredId } }] };
    const cleared = await db.memoryUse.updateManyAndReturn({
      where: { organizationId, AND: [MARKED, chosen, { revision: { run: { employeeId } } }] },
      data: { reviewedAt: new Date() },
      select: { revision: { select: { run: { select: { id: true, date: true } } } } },
    });
    if (cleared.length === 0) throw new Fault('conflict', 'There is no such run left to review.');
    for (const [id, date] of new Map(cleared.map(({ revision: { run } }) => [run.id, run.date])))
      audit({ action: 'run.reviewed', target: { type: 'run', id, name: `${name}, ${date}` }, teamId });
  });
}
