import type { RecordKind, RecordOf } from '../domain/records.js';
import type { Reader } from './scope.js';
import { getManifest, readParts } from './snapshots.js';

/** One kind of record from the newest run that read any of it. Employees read different sources, so that need not be the last. */
export async function latestRecords<Kind extends RecordKind>(reader: Reader, kind: Kind): Promise<RecordOf[Kind][]> {
  const [snapshot] = await reader.db.$queryRaw<{ id: string }[]>`
    SELECT snapshot.id FROM "RunRevision" revision
    JOIN "Run" run ON run.id = revision."runId"
    JOIN "Snapshot" snapshot ON snapshot.id = revision."snapshotId"
    WHERE run."organizationId" = ${reader.organizationId}::uuid AND run.kind = 'analysis'
      AND snapshot.manifest -> 'coverage' -> ${kind}::text IS NOT NULL
    ORDER BY run.date DESC, revision.id DESC LIMIT 1`;
  if (!snapshot) return [];
  const parts = (await getManifest(reader, snapshot.id)).parts.filter((part) => part.kind === kind);
  return (await readParts(reader, parts)).flat() as RecordOf[Kind][];
}
