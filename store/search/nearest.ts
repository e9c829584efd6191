import type { Meaning } from '../../domain/models/embedding.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { hasPgvector, indexedAs, MOST_INDEXED_DIMENSIONS } from './pgvector.js';

export interface Near {
  hash: string;
  /** The cosine, from -1 to 1. What counts as close depends on the model. */
  similarity: number;
}

export interface Nearby {
  teamId: string;
  meaning: Meaning;
  /** A SELECT of the hashes of the only texts that may be found. */
  among: Prisma.Sql;
  take: number;
}

function candidates({ organizationId }: Reader, { teamId, meaning, among }: Nearby): Prisma.Sql {
  return Prisma.sql`FROM "Embedding" WHERE "teamId" = ${teamId}::uuid AND hash IN (${among}) AND "spaceId" = (
    SELECT id FROM "EmbeddingSpace" WHERE id = ${meaning.spaceId}::uuid AND "organizationId" = ${organizationId}::uuid)`;
}

async function byIndex(reader: Reader, nearby: Nearby): Promise<Near[]> {
  const { meaning, take } = nearby;
  const { type, rows } = indexedAs(meaning.vector.length);
  const distance = Prisma.sql`vector::${type} <#> ${JSON.stringify(meaning.vector)}::${type}`;
  const search = async (db: Reader['db']): Promise<Near[]> => {
    await db.$queryRaw`
      SELECT set_config('hnsw.iterative_scan', 'strict_order', true), set_config('hnsw.ef_search', '200', true)`;
    return db.$queryRaw`
      SELECT hash, -(${distance}) AS similarity ${candidates(reader, nearby)} AND ${rows}
      ORDER BY ${distance} LIMIT ${take}`;
  };
  // The settings last for one transaction.
  return '$connect' in reader.db ? reader.db.$transaction(search) : search(reader.db);
}

/** The closest of a team's texts first: by pgvector's index where there is one, and else by an exact scan. */
export async function nearest(reader: Reader, nearby: Nearby): Promise<Near[]> {
  const { meaning, take } = nearby;
  if (meaning.vector.length <= MOST_INDEXED_DIMENSIONS && (await hasPgvector(reader))) {
    const found = await byIndex(reader, nearby);
    // The index gives up after so many rows, and a small team's may all lie behind a large team's.
    if (found.length === take) return found;
  }
  return reader.db.$queryRaw`
    SELECT hash, (
      SELECT sum(a * b)::float8 FROM (SELECT unnest(vector) AS a, unnest(${meaning.vector}::real[]) AS b) pairs
    ) AS similarity ${candidates(reader, nearby)} AND vector <> '{}'
    ORDER BY similarity DESC, hash LIMIT ${take}`;
}
