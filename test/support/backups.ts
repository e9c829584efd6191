import { createDatabase, createDeployment, type Deployment } from './deployment.js';
import { query } from './postgres.js';

/** A machine with nothing on it but the keyring of `from`. */
export async function blankMachine(from: Pick<Deployment, 'home'>, env: Record<string, string> = {}) {
  return createDeployment({ DATABASE_URL: await createDatabase('template0'), CADRE_KEYS: `${from.home}/keys`, ...env });
}

export async function tablesOf(url: string): Promise<string[]> {
  const rows = await query(url, `SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`);
  return rows.map(({ tablename }) => tablename).filter((name) => name !== '_prisma_migrations');
}

/** A digest of each table's rows. */
export async function contentsOf(url: string): Promise<Record<string, string>> {
  const digests = (await tablesOf(url)).map(
    (name) => `(SELECT md5(string_agg(t::text, '' ORDER BY t::text COLLATE "C")) FROM "${name}" t) AS "${name}"`,
  );
  return (await query(url, `SELECT ${digests.join()}`))[0];
}
