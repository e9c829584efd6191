import type { Hit } from '../../domain/attachments/quote.js';
import { fuse } from '../../domain/search/fuse.js';
import { MOST_PER_FILE, type Search, searchFiles } from '../attachments/search.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import type { Understand } from './meaning.js';
import { nearest } from './nearest.js';

/** Something is always nearest, however far, so only a few are taken on their meaning alone. */
const MOST_BY_MEANING = 10;

async function byMeaning(reader: Reader, { teamId, text, among }: Search, understand: Understand): Promise<Hit[]> {
  const { db, organizationId } = reader;
  const passages = Prisma.sql`FROM "Passage" passage JOIN "Attachment" file ON file.id = passage."attachmentId"
    WHERE file."organizationId" = ${organizationId}::uuid AND file."teamId" = ${teamId}::uuid
      ${among ? Prisma.sql`AND file.id = ANY(${among}::uuid[])` : Prisma.empty}`;
  const any = await db.$queryRaw<unknown[]>`SELECT 1 ${passages} LIMIT 1`;
  const meaning = any.length > 0 && (await understand(text));
  if (!meaning) return [];
  const near = await nearest(reader, {
    teamId,
    meaning,
    among: Prisma.sql`SELECT hash ${passages}`,
    take: MOST_BY_MEANING,
  });
  const hashes = near.map(({ hash }) => hash);
  // Of a text that was attached many times, the first, as in the search by words.
  return db.$queryRaw`
    SELECT "attachmentId", name, kind, position, page, sheet, scanned, text FROM (
      SELECT DISTINCT ON (hash) passage.*, name, kind ${passages} AND hash = ANY(${hashes}::text[])
      ORDER BY hash, file.id, position
    ) found ORDER BY array_position(${hashes}::text[], hash)`;
}

/** The search of a team's files by words, fused with one by meaning where a model embeds. */
export async function searchDocuments(reader: Reader, search: Search, understand: Understand): Promise<Hit[]> {
  const lists = await Promise.all([searchFiles(reader, search), byMeaning(reader, search, understand)]);
  return fuse(lists, ({ attachmentId, position }) => `${attachmentId}/${position}`)
    .filter(
      (hit, at, all) =>
        all.slice(0, at).filter((each) => each.attachmentId === hit.attachmentId).length < MOST_PER_FILE,
    )
    .slice(0, search.take);
}
