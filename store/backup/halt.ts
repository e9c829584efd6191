import type pg from 'pg';
import type { Keyring } from '../../domain/keyring.js';
import { draftOf, extendChain } from '../audit/append.js';
import type { AuditHead } from '../generated/client.js';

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
    FROM "Organization" org WHERE NOT erasing ORDER BY id`);
  return rows;
}

/** In the same transaction again, so that no restored database is ever without the entry. */
export async function recordRestore(client: pg.Client, keyring: Keyring, takenAt: string, halt: Halt): Promise<void> {
  for (const { organizationId: id, name, unknown } of halt) {
    const draft = draftOf({ type: 'command' }, id, {
      action: 'organization.restored',
      target: { type: 'organization', id, name },
      after: { backupTakenAt: takenAt, halted: true, unknownSends: unknown },
    });
    const { rows } = await client.query<AuditHead>('SELECT * FROM "AuditHead" WHERE "organizationId" = $1', [id]);
    if (!rows[0]) continue; // The log is broken, as the check that follows a restore will say.
    const { events, head } = extendChain(keyring, rows[0], [draft]);
    await client.query('INSERT INTO "AuditEvent" SELECT * FROM json_populate_recordset(NULL::"AuditEvent", $1)', [
      JSON.stringify(events),
    ]);
    await client.query('UPDATE "AuditHead" SET sequence = $2, signature = $3, at = $4 WHERE "organizationId" = $1', [
      id,
      head.sequence,
      head.signature,
      head.at,
    ]);
  }
}
