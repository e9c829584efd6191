import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Reader } from './scope.js';

const compress = promisify(gzip);
const expand = promisify(gunzip);

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('base64url');
}

/**
 * Those that are stored, and will stay for the caller to refer to: retention leaves what was used within a day. If it
 * is deleting one just now, the update waits and then misses it, so that it is stored again.
 */
async function claimStored({ db, organizationId }: Reader, hashes: string[]): Promise<{ hash: string }[]> {
  return db.$queryRaw`
    WITH stale AS (
      SELECT hash FROM "Blob" WHERE "organizationId" = ${organizationId}::uuid AND hash = ANY(${hashes}::text[])
        AND "usedAt" < now() - interval '1 hour' ORDER BY hash FOR NO KEY UPDATE
    ), touched AS (
      UPDATE "Blob" SET "usedAt" = now()
      WHERE "organizationId" = ${organizationId}::uuid AND hash IN (SELECT hash FROM stale) RETURNING hash
    )
    SELECT hash FROM touched UNION ALL
    SELECT hash FROM "Blob" WHERE "organizationId" = ${organizationId}::uuid AND hash = ANY(${hashes}::text[])
      AND "usedAt" >= now() - interval '1 hour'`;
}

/** Stores the contents that are new, and gives the hash of each. */
export async function putBlobs(reader: Reader, contents: (string | Uint8Array)[]): Promise<string[]> {
  const { db, organizationId } = reader;
  const hashes = contents.map(hashOf);
  const missing = new Map(hashes.map((hash, index) => [hash, contents[index] ?? '']));
  for (const { hash } of await claimStored(reader, hashes)) missing.delete(hash);

  // Sorted, so that two runs that store the same blobs lock them in the same order.
  const ordered = [...missing].sort(([a], [b]) => (a < b ? -1 : 1));
  const data = await Promise.all(
    ordered.map(async ([hash, content]) => ({
      organizationId,
      hash,
      data: new Uint8Array(await compress(content, { level: 3 })),
    })),
  );
  if (data.length > 0) await db.blob.createMany({ data, skipDuplicates: true });
  return hashes;
}

export async function putJson(reader: Reader, value: unknown): Promise<string> {
  const [hash] = await putBlobs(reader, [JSON.stringify(value)]);
  return hash as string;
}

/** Fetches blobs in one query, and expands each only when it is asked for. */
export async function openBlobs(
  { db, organizationId }: Reader,
  hashes: string[],
): Promise<(hash: string) => Promise<Buffer>> {
  const rows = await db.blob.findMany({ where: { organizationId, hash: { in: hashes } } });
  const byHash = new Map(rows.map(({ hash, data }) => [hash, data]));
  return (hash) => {
    const data = byHash.get(hash);
    if (!data) throw new Error(`Blob ${hash} is missing`);
    return expand(data);
  };
}

export async function getBlob(reader: Reader, hash: string): Promise<Buffer> {
  return (await openBlobs(reader, [hash]))(hash);
}

export async function getJson<T>(reader: Reader, hash: string): Promise<T> {
  return JSON.parse((await getBlob(reader, hash)).toString());
}
