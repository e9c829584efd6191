import { v5 } from 'uuid';
import { localDate } from '../../domain/calendar.js';
import type { RevisionRef } from '../../domain/work.js';
import { getEmployee } from '../employees.js';
import { SPEND, type Spend } from '../models/spend.js';
import { getOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

/**
 * The run that holds a rehearsal's model calls: the same one for the same key. It has no steps and no outcome, so it is
 * stored as ended, and a worker that dies leaves nothing to repair.
 */
export async function openRehearsal(scope: Scope, employeeId: string, key: string): Promise<RevisionRef> {
  const { organizationId } = scope;
  const [runId, revisionId] = [v5(`run/${key}`, employeeId), v5(`revision/${key}`, employeeId)];
  const [{ version }, { settings }] = await Promise.all([getEmployee(scope, employeeId), getOrganization(scope)]);
  const now = new Date();
  const run = { id: runId, organizationId, employeeId, date: localDate(now, settings.timeZone) };
  const unpinned = { employeeVersionId: version.id, workflowId: '', contextHash: '', sources: [] };
  await scope.db.$transaction([
    scope.db.run.createMany({ data: { ...run, kind: 'rehearsal' }, skipDuplicates: true }),
    scope.db.runRevision.createMany({
      data: { id: revisionId, organizationId, runId, number: 1, status: 'completed', finishedAt: now, ...unpinned },
      skipDuplicates: true,
    }),
  ]);
  return { organizationId, employeeId, runId, revisionId };
}

export async function spendOf({ db, organizationId }: Reader, revisionIds: string[]): Promise<Spend> {
  const [spend] = await db.$queryRaw<Spend[]>`
    SELECT ${SPEND}
    FROM "ModelCall" WHERE "organizationId" = ${organizationId}::uuid AND "revisionId" = ANY(${revisionIds}::uuid[])`;
  return spend as Spend;
}
