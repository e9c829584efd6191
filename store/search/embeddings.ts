import { Prisma } from '../generated/client.js';
import { REMEMBERED_TASKS } from '../memory/remembered.js';
import type { Reader } from '../scope.js';

export interface Unembedded {
  teamId: string;
  hash: string;
  /** Set for a chunk of a repository. */
  path: string | null;
  text: string;
}

/** Every text that is searched by meaning. What is listed here is embedded, and loses its vector when it goes. */
function textsOf({ organizationId }: Reader): Prisma.Sql {
  return Prisma.sql`(SELECT * FROM (
    SELECT repository."organizationId", "teamId", hash, path, text FROM "CodeChunk" chunk
      JOIN "CodeFile" file ON file.id = chunk."fileId" JOIN "Repository" repository ON repository.id = chunk."repositoryId"
    UNION ALL SELECT file."organizationId", "teamId", hash, NULL, text FROM "Passage" passage
      JOIN "Attachment" file ON file.id = passage."attachmentId"
    UNION ALL ${REMEMBERED_TASKS}
  ) texts WHERE "organizationId" = ${organizationId}::uuid)`;
}

/** In the order of their hashes, from the one after `after`. Without a space, no text has a vector. */
export function listUnembedded(
  reader: Reader,
  spaceId: string | null,
  after: string,
  take: number,
): Promise<Unembedded[]> {
  return reader.db.$queryRaw`
    SELECT DISTINCT ON (hash, "teamId") "teamId", hash, path, text FROM ${textsOf(reader)} given
    WHERE hash > ${after} AND NOT EXISTS (
      SELECT FROM "Embedding" WHERE "teamId" = given."teamId" AND "spaceId" = ${spaceId}::uuid AND hash = given.hash)
    ORDER BY hash, "teamId" LIMIT ${take}`;
}

/** An empty vector says that the model refuses the text, which is then not sent to it again. */
export async function saveVectors(
  { db }: Reader,
  spaceId: string,
  texts: Unembedded[],
  vectors: number[][],
): Promise<void> {
  const rows = texts.map(({ teamId, hash }, at) => ({ teamId, hash, vector: vectors[at] }));
  await db.$executeRaw`
    INSERT INTO "Embedding" ("spaceId", "teamId", hash, vector)
    SELECT ${spaceId}::uuid, "teamId", hash, vector
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given("teamId" uuid, hash text, vector real[])
    ON CONFLICT DO NOTHING`;
}

/** Much of a text can be worked out from its vector, so none outlives its text. */
export async function pruneVectors(reader: Reader): Promise<void> {
  await reader.db.$executeRaw`
    DELETE FROM "Embedding" kept USING "EmbeddingSpace" space
    WHERE space.id = kept."spaceId" AND space."organizationId" = ${reader.organizationId}::uuid
      AND NOT EXISTS (SELECT FROM ${textsOf(reader)} given WHERE "teamId" = kept."teamId" AND hash = kept.hash)`;
}

/** Once every text has a vector in this space, those of earlier models are of no more use. */
export async function dropOtherSpaces({ db, organizationId }: Reader, id: string): Promise<void> {
  await db.embeddingSpace.deleteMany({ where: { organizationId, id: { not: id } } });
}

export async function hasVectors({ db, organizationId }: Reader): Promise<boolean> {
  return (await db.embeddingSpace.count({ where: { organizationId } })) > 0;
}
