import type { Database } from '../../store/database.js';

/** Two years, in which the system runs a team's analyses and a person signs in. Listing does not read the signatures. */
export async function fillAuditLog(
  db: Database,
  entries: number,
  organizationId: string,
  teamId: string,
  userId: string,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "AuditEvent" ("organizationId", sequence, at, "actorType", "actorId", action, "targetType", "targetId",
      "teamId", details, "keyVersion", mac)
    SELECT ${organizationId}::uuid, n + 100000, '2100-01-01'::timestamptz + n * interval '1 minute', kind.*,
      '{"after":{"status":"completed"}}', 1, repeat('0', 64)
    FROM generate_series(1, ${entries}::int) n, LATERAL (
      SELECT 'system', 'system', 'run.completed', 'run', gen_random_uuid()::text, ${teamId} WHERE n % 2 = 0
      UNION ALL SELECT 'user', ${userId}, 'session.started', 'person', ${userId}, NULL WHERE n % 2 = 1
    ) kind`;
}

/** Copies a real run, with its steps, metrics, flags and actions, to each of the days before it. */
export async function copyRunBack(db: Database, runId: string, days: number): Promise<void> {
  const copy = (table: string, where: string, changes: string): string =>
    `INSERT INTO "${table}" SELECT (jsonb_populate_record(t, jsonb_build_object(${changes}))).* FROM "${table}" t, copies WHERE ${where}`;
  const ofRevision = 't."revisionId" = copies.original';
  const ownRow = `'id', gen_random_uuid(), 'revisionId', copies.revision`;
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`
      CREATE TEMPORARY TABLE copies ON COMMIT DROP AS
      SELECT gen_random_uuid() AS run, gen_random_uuid() AS revision, (date::date - n)::text AS day, "revisionId" AS original
      FROM "Run", generate_series(1, ${days}::int) n WHERE id = ${runId}::uuid`;
    for (const statement of [
      copy('Run', ofRevision, `'id', copies.run, 'date', copies.day, 'revisionId', NULL`),
      copy('RunRevision', 't.id = copies.original', `'id', copies.revision, 'runId', copies.run`),
      'UPDATE "Run" SET "revisionId" = copies.revision FROM copies WHERE id = copies.run',
      copy('RunStep', ofRevision, `'revisionId', copies.revision`),
      copy('Metric', ofRevision, ownRow),
      copy('Flag', ofRevision, ownRow),
      copy('Action', ofRevision, `${ownRow}, 'key', t.key || copies.day`),
    ])
      await tx.$executeRawUnsafe(statement);
  });
}
