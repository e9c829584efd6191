import { DAY_MS } from '../../domain/calendar.js';
import type { RetentionDays } from '../../domain/care/retention.js';
import { inChange } from '../audit/change.js';
import { openBlobs } from '../blobs.js';
import type { EvidenceIndex } from '../evidence.js';
import { Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { BATCH } from './settled.js';

const MOST_DROPPED = 5000;

/** The exports that are uploaded now, and those that the runs chosen by `revisions` were opened with. */
export function uploadsRead({ organizationId }: Reader, revisions: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT jsonb_path_query(config, '$.uploads[*].hash') #>> '{}' AS hash FROM "Connection"
      WHERE "organizationId" = ${organizationId}::uuid
    UNION SELECT jsonb_path_query(sources, '$[*].config.uploads[*].hash') #>> '{}' FROM "RunRevision"
      WHERE "organizationId" = ${organizationId}::uuid AND ${revisions}`;
}

/** Every place that holds a blob's hash is here. One statement, so that a hash that moves between two is seen. */
export async function listUnused(reader: Reader, before: Date): Promise<string[]> {
  const { db, organizationId } = reader;
  const own = Prisma.sql`"organizationId" = ${organizationId}::uuid`;
  const [{ hashes, indexes }] = await db.$queryRaw<[{ hashes: string[]; indexes: string[] }]>`
    SELECT ARRAY(SELECT DISTINCT "evidenceHash" FROM "RunRevision" WHERE ${own} AND "evidenceHash" IS NOT NULL) AS indexes,
      ARRAY(
        SELECT hash FROM "Blob" WHERE ${own} AND "usedAt" < ${before}
        EXCEPT SELECT unnest(ARRAY[part->>'values', part->>'origins'])
          FROM "Snapshot", jsonb_array_elements(manifest->'parts') part WHERE ${own}
        EXCEPT SELECT unnest(ARRAY["contextHash", "evidenceHash"]) FROM "RunRevision" WHERE ${own}
        EXCEPT SELECT "planHash" FROM "Evaluation" WHERE ${own}
        EXCEPT SELECT substring(content FROM '"whole":"([^"]{43})"') FROM "RunEntry" WHERE ${own}
        EXCEPT (${uploadsRead(reader, Prisma.sql`"recordsRemovedAt" IS NULL`)})
      ) AS hashes`;

  const unused = new Set(hashes);
  for (let first = 0; first < indexes.length && unused.size > 0; first += BATCH) {
    const some = indexes.slice(first, first + BATCH);
    const read = await openBlobs(reader, some);
    for (const hash of some) {
      const index: EvidenceIndex = JSON.parse((await read(hash)).toString());
      for (const [, rows] of Object.values(index).flat()) unused.delete(rows);
    }
  }
  return [...unused];
}

/** Deletes blobs that nothing refers to. `putBlobs` renews `usedAt` before anything new does, and the lock reads it again. */
export async function dropUnusedBlobs(scope: Scope, days: RetentionDays): Promise<number> {
  const { organizationId } = scope;
  const periods = [days.sourceRecords, days.modelTexts, days.conversations].filter((period) => period !== null);
  if (periods.length === 0) return 0;
  const kept = Math.min(...periods);
  const before = new Date(Date.now() - kept * DAY_MS);
  const hashes = (await listUnused(scope, before)).slice(0, MOST_DROPPED);
  if (hashes.length === 0) return 0;
  return inChange(scope, async ({ db, audit }) => {
    const chunks = await db.$executeRaw`
      DELETE FROM "Blob" WHERE "organizationId" = ${organizationId}::uuid AND hash IN (
        SELECT hash FROM "Blob" WHERE "organizationId" = ${organizationId}::uuid AND hash = ANY(${hashes}::text[])
          AND "usedAt" < ${before} FOR UPDATE SKIP LOCKED)`;
    const target = { type: 'organization', id: organizationId };
    if (chunks > 0) audit({ action: 'retention.applied', target, after: { chunks, olderThanDays: kept } });
    return chunks;
  });
}
