import pg from 'pg';

/** Migrated and empty: a clone gets its own deployment id and keyring on first use. */
export const TEMPLATE = 'migrated';

export function withDatabaseName(url: string, name: string): string {
  return Object.assign(new URL(url), { pathname: name }).href;
}

export async function query(url: string, sql: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}
