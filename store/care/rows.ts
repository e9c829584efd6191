import { randomUUID } from 'node:crypto';
import type { Reader } from '../scope.js';
import { ownRows, TABLES, type TableName } from './tables.js';

export type Row = Record<string, unknown>;

export interface StoredRow {
  /** Where this version of the row lies. */
  at: string;
  kept: boolean;
  /** Without its withheld columns, as PostgreSQL writes JSON. */
  json: string;
}

/** For a transaction that reads all of an organization. */
export const WHOLE_READ = { timeout: 3_600_000, isolationLevel: 'RepeatableRead' } as const;

/** Streams the answer to a query about the organization, `$1`. The reader must be a transaction. */
export async function* streamRows<T>({ db, organizationId }: Reader, query: string, batch: number): AsyncGenerator<T> {
  const cursor = `"${randomUUID()}"`;
  await db.$executeRawUnsafe(`DECLARE ${cursor} NO SCROLL CURSOR FOR ${query}`, organizationId);
  for (let rows: T[] | undefined; !rows || rows.length === batch; ) {
    rows = await db.$queryRawUnsafe<T[]>(`FETCH ${batch} FROM ${cursor}`);
    yield* rows;
  }
  await db.$executeRawUnsafe(`CLOSE ${cursor}`);
}

export async function* readRows(reader: Reader, table: TableName): AsyncGenerator<StoredRow> {
  const { withheld = [], kept = 'false' } = TABLES[table];
  const [{ columns }] = await reader.db.$queryRaw<[{ columns: string }]>`
    SELECT string_agg('t.' || quote_ident(attname), ', ' ORDER BY attnum) AS columns FROM pg_attribute
    WHERE attrelid = ${`"${table}"`}::regclass AND attnum > 0 AND NOT attisdropped AND attname <> ALL(${withheld}::text[])`;
  const json = `(SELECT to_json(shown)::text FROM (SELECT ${columns}) shown)`;
  yield* streamRows(reader, `SELECT t.ctid::text AS at, ${kept} AS kept, ${json} AS json FROM ${ownRows(table)}`, 200);
}

/** Lifts, until the transaction ends, the triggers that keep a finished run and what it rests on from changing. */
export async function allowRemoval({ db }: Pick<Reader, 'db'>): Promise<void> {
  await db.$executeRaw`SELECT set_config('cadre.removing', 'on', true)`;
}
