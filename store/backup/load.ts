import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import type pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { BackupManifest, BackupTable } from '../../domain/backup.js';
import { Fault } from '../../domain/errors.js';
import type { Keyring } from '../../domain/keyring.js';
import { applyMigration, readMigrations, withSchema } from '../migrate.js';
import { copyTarget, fileOf, listTables } from './dump.js';
import { type Halt, haltRestored, recordRestore } from './halt.js';
import { withWholeEnums } from './whole-enums.js';

const NOT_EMPTY =
  'This database is in use already, and a restore replaces nothing. Point CADRE_HOME or DATABASE_URL at a new one.';

function damaged(why: string, cause?: unknown): Fault {
  return new Fault('invalid', `The backup is damaged, so nothing was restored. ${why}`, { cause });
}

export function refuseNewer({ migrations }: BackupManifest): void {
  const known = readMigrations().map(({ name }) => name);
  const unknown = migrations.find((name) => !known.includes(name));
  if (unknown)
    throw new Fault('conflict', `The backup is newer than this Cadre: it has migration ${unknown}. Upgrade Cadre.`);
}

async function loadTable(client: pg.Client, folder: string, table: BackupTable): Promise<void> {
  const file = fileOf(folder, table);
  const rows = client.query(copyFrom(`COPY ${copyTarget(table)} FROM STDIN`));
  await pipeline(createReadStream(file), createGunzip(), rows).catch((cause: NodeJS.ErrnoException) => {
    throw /^(Z_|ENOENT)/.test(cause.code ?? '') ? damaged(`${basename(file)} is missing or broken.`, cause) : cause;
  });
  if (rows.rowCount !== table.rows)
    throw damaged(`${basename(file)} has ${rows.rowCount} rows, and should have ${table.rows}.`);
}

/** Tables refer to each other in circles. Putting the keys back checks every row, and needs no superuser. */
async function withoutForeignKeys(client: pg.Client, work: () => Promise<void>): Promise<void> {
  const { rows } = await client.query<{ drop: string; add: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace ORDER BY oid`);
  await client.query(rows.map(({ drop }) => drop).join(';'));
  await work();
  await client.query(rows.map(({ add }) => add).join(';'));
}

async function advanceSequences(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ sql: string }>(`
    SELECT format('SELECT setval(%L, max(%I)) FROM %I', sequence, column_name, table_name) AS sql
    FROM information_schema.columns, pg_get_serial_sequence(quote_ident(table_name), column_name) sequence
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`);
  for (const { sql } of rows) await client.query(sql);
}

/**
 * Fills an empty database, in one transaction: the backup's own schema, its rows, and then the migrations since.
 * `alongside` runs once all of that has worked, and before it is committed.
 */
export function loadTables(
  url: string,
  folder: string,
  manifest: BackupManifest,
  keyring: Keyring,
  alongside: () => Promise<void>,
): Promise<Halt> {
  return withSchema(url, async (client) => {
    if ((await listTables(client)).length > 0) throw new Fault('conflict', NOT_EMPTY);
    const migrations = withWholeEnums(readMigrations());
    const isOwn = ({ name }: { name: string }): boolean => manifest.migrations.includes(name);
    await client.query('BEGIN; SET LOCAL statement_timeout = 0');
    for (const migration of migrations.filter(isOwn)) await applyMigration(client, migration);
    const lacking = (await listTables(client)).find(({ name }) => !manifest.tables.some((each) => each.name === name));
    if (lacking) throw damaged(`It does not list the table ${lacking.name}.`);

    await withoutForeignKeys(client, async () => {
      for (const table of manifest.tables) await loadTable(client, folder, table);
    });
    await advanceSequences(client);
    for (const migration of migrations.filter((each) => !isOwn(each))) await applyMigration(client, migration);
    const halt = await haltRestored(client);
    await recordRestore(client, keyring, manifest.takenAt, halt);
    await alongside();
    await client.query('COMMIT; ANALYZE');
    return halt;
  });
}
