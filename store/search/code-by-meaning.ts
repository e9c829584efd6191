import type { Meaning } from '../../domain/models/embedding.js';
import type { Found } from '../../domain/search/choose.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { nearest } from './nearest.js';

const CANDIDATES = 100;
/** Of a longer file, those around the one that was found. */
const CHUNKS_OF_A_FILE = 12;

/**
 * The nearest chunks, ordered by how near their files are as a whole. One chunk can be near by chance, and a file that
 * is about the question seldom is.
 */
export async function rankByMeaning(reader: Reader, teamId: string, ids: string[], meaning: Meaning): Promise<Found[]> {
  const among = Prisma.sql`SELECT hash FROM "CodeChunk" WHERE "repositoryId" = ANY(${ids}::uuid[])`;
  const hashes = (await nearest(reader, { teamId, meaning, among, take: CANDIDATES })).map(({ hash }) => hash);
  return reader.db.$queryRaw`
    WITH near AS MATERIALIZED (
      SELECT "fileId", "firstLine", array_position(${hashes}::text[], hash) AS place FROM "CodeChunk"
      WHERE "repositoryId" = ANY(${ids}::uuid[]) AND hash = ANY(${hashes}::text[])
    ), sums AS (
      SELECT best."fileId", at, sum(value::float8) AS total
      FROM (SELECT DISTINCT ON ("fileId") * FROM near ORDER BY "fileId", place) best, LATERAL (
        SELECT (
          SELECT vector FROM "Embedding"
          WHERE "teamId" = ${teamId}::uuid AND "spaceId" = ${meaning.spaceId}::uuid AND hash = chunk.hash
        ) FROM "CodeChunk" chunk WHERE chunk."fileId" = best."fileId"
        ORDER BY abs(chunk."firstLine" - best."firstLine"), chunk."firstLine" LIMIT ${CHUNKS_OF_A_FILE}
      ) around, unnest(vector) WITH ORDINALITY AS parts(value, at)
      GROUP BY 1, 2
    ), files AS (
      SELECT "fileId", sum(total * (${meaning.vector}::real[])[at]) / nullif(sqrt(sum(total * total)), 0) AS similarity
      FROM sums GROUP BY 1
    )
    SELECT "fileId", "firstLine", path, "isTest"
    FROM near JOIN files USING ("fileId") JOIN "CodeFile" file ON file.id = "fileId"
    ORDER BY similarity DESC NULLS LAST, place, "fileId", "firstLine"`;
}
