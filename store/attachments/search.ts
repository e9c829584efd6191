import type { Hit } from '../../domain/attachments/quote.js';
import type { TextPart } from '../../domain/attachments/text.js';
import { searchWords } from '../../domain/attachments/words.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

const MOST_WORDS = 32;
/** So that one long table does not crowd out every other file. */
export const MOST_PER_FILE = 3;

export interface StoredPassage extends TextPart {
  position: number;
}

export interface Search {
  teamId: string;
  text: string;
  take: number;
  /** A passage need not have all of the words. */
  anyWord?: boolean;
  /** The ids of the only files to look in. */
  among?: string[];
}

/** The best passages first. A file that was attached many times is searched once. */
export async function searchFiles(
  { db, organizationId }: Reader,
  { teamId, text, take, anyWord, among }: Search,
): Promise<Hit[]> {
  const words = [...new Set(searchWords(text))].slice(0, MOST_WORDS);
  if (words.length === 0) return [];
  const each = words.map((word) => Prisma.sql`plainto_tsquery('english', ${word})`);
  const query = Prisma.sql`(${Prisma.join(each, anyWord ? ' || ' : ' && ')})`;
  return db.$queryRaw<Hit[]>`
    WITH matches AS (
      SELECT DISTINCT ON (file."contentHash", position)
        file.id, file."contentHash", position, ts_rank(search, ${query}) AS rank
      FROM "Passage" passage JOIN "Attachment" file ON file.id = passage."attachmentId"
      WHERE file."organizationId" = ${organizationId}::uuid AND file."teamId" = ${teamId}::uuid
        AND search @@ ${query} ${among ? Prisma.sql`AND file.id = ANY(${among}::uuid[])` : Prisma.empty}
      ORDER BY file."contentHash", position, file.id
    ), best AS (
      SELECT * FROM (
        SELECT *, row_number() OVER (PARTITION BY "contentHash" ORDER BY rank DESC, position) AS place FROM matches
      ) ranked WHERE place <= ${MOST_PER_FILE} ORDER BY rank DESC, id DESC, position LIMIT ${take}
    )
    SELECT "attachmentId", name, kind, passage.position, page, sheet, scanned, text
    FROM best JOIN "Attachment" file USING (id)
      JOIN "Passage" passage ON passage."attachmentId" = best.id AND passage.position = best.position
    ORDER BY rank DESC, best.id DESC, passage.position`;
}

export function listPassages(
  { db, organizationId }: Reader,
  attachmentId: string,
  from: number,
  take: number,
): Promise<StoredPassage[]> {
  return db.passage.findMany({
    where: { organizationId, attachmentId, position: { gte: from } },
    orderBy: { position: 'asc' },
    take,
  });
}
