import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { Fault } from '../domain/errors.js';
import { packageRoot } from '../settings.js';

export const migrationsFolder: string = join(packageRoot, 'prisma/migrations');

// The lock and the table are Prisma Migrate's own, so that its tools read the same history.
const MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `CREATE TABLE _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY, checksum VARCHAR(64) NOT NULL, finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL, logs TEXT, rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(), applied_steps_count INTEGER NOT NULL DEFAULT 0)`;

const NOT_PERMITTED = '42501';

interface Migration {
  name: string;
  checksum: string;
  sql: string;
}

/** Applies what the database lacks, each migration in one transaction, and returns their names. */
export function migrate(url: string, folder: string = migrationsFolder): Promise<string[]> {
  return withSchema(url, async (client) => {
    const pending = await findPending(client, readMigrations(folder));
    for (const migration of pending) {
      await client.query('BEGIN');
      await applyMigration(client, migration);
      await client.query('COMMIT');
    }
    return pending.map(({ name }) => name);
  });
}

/** How a database stands, with no lock and no change. In place of `pending` migrations may come why none can be applied. */
export async function inspectSchema(
  url: string,
): Promise<{ version: string; writable: boolean; pending: string[] | Fault }> {
  const client = await connect(url);
  try {
    const {
      rows: [{ migrated, ...server }],
    } = await client.query(`
      SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
        current_setting('transaction_read_only') = 'off' AS writable,
        to_regclass('_prisma_migrations') IS NOT NULL AS migrated`);
    const known = readMigrations();
    const pending = await (migrated ? findPending(client, known) : Promise.resolve(known)).then(
      (migrations) => migrations.map(({ name }) => name),
      (error: unknown) => (error instanceof Fault ? error : Promise.reject(error)),
    );
    return { ...server, pending };
  } finally {
    await client.end();
  }
}

/** A connection of its own, which nobody else's migration overlaps. */
export async function withSchema<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = await connect(url);
  try {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    // IF NOT EXISTS would ask for the right to create tables, which a role that only reads and writes rows lacks.
    const { rowCount } = await client.query(`SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
    if (!rowCount) await client.query(CREATE_HISTORY);
    return await work(client);
  } finally {
    await client.end(); // Rolls back what is unfinished and frees the lock.
  }
}

/** Lets others start, and migrate, while this connection goes on. */
export async function releaseSchema(client: pg.Client): Promise<void> {
  await client.query('SELECT pg_advisory_unlock($1)', [MIGRATION_LOCK]);
}

async function connect(url: string): Promise<pg.Client> {
  try {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
    client.on('error', () => {}); // The query in flight rejects with the same error.
    await client.connect();
    return client;
  } catch (cause) {
    const { message, code } = cause as NodeJS.ErrnoException;
    const advice = 'Check DATABASE_URL, and that the server is running.';
    throw new Fault('unavailable', `Cannot connect to PostgreSQL: ${message || code}. ${advice}`, { cause });
  }
}

export function readMigrations(folder: string = migrationsFolder): Migration[] {
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => {
    const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
    return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
  });
}

async function findPending(client: pg.Client, known: Migration[]): Promise<Migration[]> {
  const { rows } = await client.query<{ name: string; checksum: string; finished: boolean }>(
    `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
     FROM _prisma_migrations WHERE rolled_back_at IS NULL`,
  );
  for (const { name, checksum, finished } of rows) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new Fault('conflict', `The database is newer than this Cadre: it has migration ${name}. Upgrade Cadre.`);
    }
    if (migration.checksum !== checksum) {
      throw new Fault('conflict', `Migration ${name} was edited after it was applied. Restore it and add a new one.`);
    }
    if (!finished) {
      throw new Fault('conflict', `Migration ${name} was left unfinished. Settle it with \`prisma migrate resolve\`.`);
    }
  }
  return known.filter(({ name }) => !rows.some((row) => row.name === name));
}

export async function applyMigration(client: pg.Client, { name, checksum, sql }: Migration): Promise<void> {
  try {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  } catch (cause) {
    const { message, code } = cause as pg.DatabaseError;
    const advice = code === NOT_PERMITTED ? " Run `cadre migrate` as the database's owner first." : '';
    throw new Fault('unavailable', `Migration ${name} failed and changed nothing: ${message}.${advice}`, { cause });
  }
}
