import { SCORED } from '../../domain/results.js';
import type { Reader } from '../scope.js';
import { BATCH, settledBefore } from './settled.js';

/** Questions are answered from each employee's latest analysis, and a flag that stands opens to the run that raised it. */
function releaseSnapshots({ db, organizationId }: Reader, before: Date): Promise<number> {
  return db.$executeRaw`
    WITH needed AS (
      (SELECT DISTINCT ON (run."employeeId") revision.id FROM "RunRevision" revision
        JOIN "Run" run ON run.id = revision."runId" JOIN "Employee" employee ON employee.id = run."employeeId"
        WHERE run."organizationId" = ${organizationId}::uuid AND run.kind = 'analysis' AND employee."leftAt" IS NULL
          AND revision.status::text = ANY(${[...SCORED]}::text[])
        ORDER BY run."employeeId", run.date DESC, revision.id DESC)
      UNION SELECT "baselineId" FROM "RunRevision"
        WHERE "organizationId" = ${organizationId}::uuid AND status IN ('queued', 'running') AND "baselineId" IS NOT NULL
      UNION SELECT "revisionId" FROM "Breach" JOIN "Employee" employee ON employee.id = "employeeId"
        WHERE employee."organizationId" = ${organizationId}::uuid AND "closedOn" IS NULL AND "leftAt" IS NULL
    )
    UPDATE "RunRevision" SET "recordsRemovedAt" = now(), "snapshotId" = NULL, "evidenceHash" = NULL WHERE id IN (
      SELECT id FROM "RunRevision" revision
      WHERE "organizationId" = ${organizationId}::uuid AND "recordsRemovedAt" IS NULL
        AND ("snapshotId" IS NOT NULL OR sources <> '[]') AND id NOT IN (SELECT id FROM needed)
        AND ${settledBefore(before)} LIMIT ${BATCH})`;
}

/** A source that is not due is taken from its last read, which stays. */
function dropReads({ db, organizationId }: Reader, before: Date): Promise<number> {
  return db.$executeRaw`DELETE FROM "SourceRead" WHERE ("linkId", key, date) IN (
    SELECT "linkId", key, date FROM "SourceRead" read
    WHERE "organizationId" = ${organizationId}::uuid AND "startedAt" < ${before}
      AND date < (SELECT max(date) FROM "SourceRead" WHERE "linkId" = read."linkId" AND key = read.key)
    LIMIT ${BATCH})`;
}

/** A run that stores the same snapshot renews `usedAt`, which the lock reads again, before it refers to it. */
function dropSnapshots({ db, organizationId }: Reader, before: Date): Promise<number> {
  return db.$executeRaw`DELETE FROM "Snapshot" WHERE id IN (
    SELECT id FROM "Snapshot" snapshot
    WHERE "organizationId" = ${organizationId}::uuid AND "usedAt" < ${before}
      AND NOT EXISTS (SELECT FROM "RunRevision" WHERE "snapshotId" = snapshot.id)
      AND NOT EXISTS (SELECT FROM "SourceRead" WHERE "snapshotId" = snapshot.id)
    LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)`;
}

/** The chunks are shared, and go afterwards, once nothing refers to them. */
export async function expireRecords(reader: Reader, before: Date): Promise<number> {
  return (await releaseSnapshots(reader, before)) || (await dropReads(reader, before)) || dropSnapshots(reader, before);
}
