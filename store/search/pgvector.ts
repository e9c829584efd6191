import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** The most that pgvector indexes, at half precision. */
export const MOST_INDEXED_DIMENSIONS = 4000;

/** Iterative scans came with 0.8. Without them, a filter by team would lose most of an index's results. */
export async function hasPgvector({ db }: Reader): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM pg_extension WHERE extname = 'vector' AND to_regtype('halfvec') IS NOT NULL
      AND string_to_array(extversion, '.')::int[] >= '{0,8}'`;
  return rows.length > 0;
}

/** A query uses the index only where it spells both of these as the index does, with no parameter in them. */
export function indexedAs(dimensions: number): { type: Prisma.Sql; rows: Prisma.Sql } {
  return { type: Prisma.raw(`halfvec(${dimensions})`), rows: Prisma.raw(`cardinality(vector) = ${dimensions}`) };
}

/** Installs pgvector where the server has it and Cadre's user may, and indexes the vectors of one length. */
export async function prepareIndex(reader: Reader, dimensions: number): Promise<void> {
  const { db } = reader;
  await db.$executeRaw`
    DO $$ BEGIN
      IF EXISTS (SELECT FROM pg_available_extensions WHERE name = 'vector' AND installed_version IS NULL) THEN
        CREATE EXTENSION IF NOT EXISTS vector;
      END IF;
    EXCEPTION WHEN insufficient_privilege THEN NULL;
    END $$`;
  if (dimensions > MOST_INDEXED_DIMENSIONS || !(await hasPgvector(reader))) return;
  const name = `Embedding_hnsw_${dimensions}`;
  // IF NOT EXISTS would lock the table before it looked.
  if ((await db.$queryRaw<unknown[]>`SELECT 1 WHERE to_regclass(${`"${name}"`}) IS NOT NULL`).length > 0) return;
  const { type, rows } = indexedAs(dimensions);
  await db.$executeRaw`
    CREATE INDEX IF NOT EXISTS ${Prisma.raw(`"${name}"`)} ON "Embedding"
    USING hnsw ((vector::${type}) halfvec_ip_ops) WHERE ${rows}`;
}
