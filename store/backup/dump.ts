import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import type { BackupManifest, BackupTable } from '../../domain/backup.js';
import { releaseSchema, withSchema } from '../migrate.js';

export function fileOf(folder: string, { name }: Pick<BackupTable, 'name'>): string {
  return join(folder, `${name}.copy.gz`);
}

/** As COPY names a table. */
export function copyTarget({ name, columns }: Omit<BackupTable, 'rows'>): string {
  return `${pg.escapeIdentifier(name)} (${columns.map(pg.escapeIdentifier).join(', ')})`;
}

/** From the catalog, so that no new table or column can be forgotten. */
export async function listTables(client: pg.Client): Promise<Omit<BackupTable, 'rows'>[]> {
  const { rows } = await client.query(`
    SELECT relname AS name, array_agg(attname::text ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
  return rows;
}

/** Writes every table as it stood at one moment, while Cadre goes on working. The embedded server has no pg_dump. */
export function dumpTables(url: string, folder: string, signal?: AbortSignal): Promise<BackupManifest> {
  return withSchema(url, async (client) => {
    const found = await listTables(client);
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
    await client.query(`SET LOCAL DateStyle = 'ISO'; SET LOCAL statement_timeout = 0`);
    // A migration that begins now waits for these, while a process that only starts does not.
    await client.query(`LOCK ${found.map(({ name }) => pg.escapeIdentifier(name)).join()} IN ACCESS SHARE MODE`);
    const takenAt = new Date().toISOString();
    const applied = await client.query('SELECT migration_name FROM _prisma_migrations WHERE rolled_back_at IS NULL');
    await releaseSchema(client);

    const tables: BackupTable[] = [];
    for (const table of found) {
      const rows = client.query(copyTo(`COPY ${copyTarget(table)} TO STDOUT`));
      const file = createWriteStream(fileOf(folder, table), { mode: 0o600, flush: true });
      await pipeline(rows, createGzip({ level: 3 }), file, { signal });
      tables.push({ ...table, rows: rows.rowCount });
    }
    const { rows: keyChecks } = await client.query('SELECT version, mac FROM "KeyCheck" ORDER BY version');
    const migrations = applied.rows.map((row): string => row.migration_name).sort();
    return { format: 1, takenAt, migrations, keyChecks, tables };
  });
}
