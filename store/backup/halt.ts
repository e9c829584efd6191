import type pg from 'pg';
import { changeAcross } from '../audit/change.js';
import type { Scope } from '../scope.js';

const MAY_HAVE_GONE = 'It was not finished when the backup was taken, and may have been sent since.';

/** What each organization has for a person to look at. */
export type Halt = { organizationId: string; name: string; held: number; unknown: number }[];

/**
 * The world went on after the backup, so nothing may go out on its word alone. This is SQL because it commits with the
 * rows themselves: no process ever sees them otherwise.
 */
export async function haltRestored(client: pg.Client): Promise<Halt> {
  await client.query('UPDATE "Organization" SET "haltedAt" = now() WHERE "haltedAt" IS NULL');
  // What a delivery does to the board is in this database, so it is known not to have happened.
  await client.query(
    `UPDATE "Delivery" SET status = 'unknown', reason = $1 WHERE status IN ('pending', 'sending') AND channel <> 'board'`,
    [MAY_HAVE_GONE],
  );
  // The workflows of these may be gone. The sweep starts them again.
  await client.query(`
    UPDATE "Action" SET "wakeAt" = now() WHERE "wakeAt" IS NOT NULL;
    UPDATE "RunRevision" SET status = 'queued'
    WHERE status = 'running' AND "runId" IN (SELECT id FROM "Run" WHERE kind = 'analysis')`);
  const { rows } = await client.query(`
    SELECT id AS "organizationId", name,
      (SELECT count(*)::int FROM "Action" WHERE "organizationId" = org.id AND status = 'held') AS held,
      (SELECT count(*)::int FROM "Delivery" WHERE "organizationId" = org.id AND status = 'unknown') AS unknown
    FROM "Organization" org ORDER BY id`);
  return rows;
}

export function recordRestore(by: Omit<Scope, 'organizationId'>, takenAt: string, halt: Halt): Promise<void> {
  return changeAcross(by, async (_, audit) => {
    for (const { organizationId: id, name, unknown } of halt)
      audit(id, {
        action: 'organization.restored',
        target: { type: 'organization', id, name },
        after: { backupTakenAt: takenAt, halted: true, unknownSends: unknown },
      });
  });
}
