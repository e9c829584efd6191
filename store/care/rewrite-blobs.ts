import { type Rewrite, rewriteJson } from '../../domain/care/traces.js';
import { parseJson } from '../../domain/models/json.js';
import { putBlobs } from '../blobs.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { readCompressed, textOf } from './blob-contents.js';
import { listUnused, uploadsRead } from './unused-blobs.js';

const HASH = /(?<=^|")[\w-]{43}(?=$|")/g;

async function listUploads(reader: Reader, revisions: Prisma.Sql): Promise<Set<string>> {
  const rows = await reader.db.$queryRaw<{ hash: string }[]>`${uploadsRead(reader, revisions)}`;
  return new Set(rows.map(({ hash }) => hash));
}

/**
 * A blob's name is the hash of its content, so one that changes is stored anew. Gives a rewrite that also puts each new
 * hash in place of the old, for the rows that refer to them.
 *
 * An uploaded export is a source, and is never edited: its columns would no longer line up. One that is out of use is
 * deleted, since a workbook cannot be searched.
 */
export async function rewriteBlobs(reader: Reader, replace: Rewrite): Promise<Rewrite> {
  const { db, organizationId } = reader;
  const inUse = await listUploads(reader, Prisma.sql`"finishedAt" IS NULL`);
  const spent = [...(await listUploads(reader, Prisma.sql`true`))].filter((hash) => !inUse.has(hash));
  const drop = (hashes: string[]): Promise<unknown> =>
    db.$executeRaw`DELETE FROM "Blob" WHERE "organizationId" = ${organizationId}::uuid AND hash = ANY(${hashes}::text[])`;
  await drop(spent);
  // What is younger may be an upload that is about to be listed.
  await drop(await listUnused(reader, new Date(Date.now() - 60_000)));

  const moved = new Map<string, string>();
  const follow: Rewrite = (text) => text.replace(HASH, (hash) => moved.get(hash) ?? hash);
  // The second pass is for the indexes of evidence, which hold hashes and no names.
  for (const rewrite of [replace, follow])
    for await (const { key, content } of readCompressed(reader, 'Blob')) {
      if (inUse.has(key)) continue;
      const text = textOf(content);
      if (rewrite(text) === text) continue;
      const json = parseJson(text);
      const changed = typeof json === 'object' && json ? JSON.stringify(rewriteJson(json, rewrite)) : rewrite(text);
      const [hash = ''] = await putBlobs(reader, [changed]);
      if (hash === key) continue;
      moved.set(key, hash);
      await drop([key]);
    }

  // Without its state, a source is read whole the next time.
  for await (const { key, content } of readCompressed(reader, 'SourceState')) {
    const text = content.toString();
    if (replace(text) !== text) await db.sourceState.deleteMany({ where: { organizationId, key } });
  }
  return (text) => follow(replace(text));
}
