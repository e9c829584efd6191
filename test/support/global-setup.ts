import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { packageRoot, readSettings } from '../../settings.js';
import { migrate } from '../../store/migrate.js';
import { query, TEMPLATE, withDatabaseName } from './postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    servers: { adminUrl: string; temporalAddress: string; temporalUiUrl: string; scratch: string };
  }
}

/** One PostgreSQL and one Temporal for the whole run. */
export default async function setup(project: TestProject, DATABASE_URL?: string) {
  execFileSync(process.execPath, [join(packageRoot, 'scripts/build.js')], { stdio: 'inherit' });
  const { openServers } = await import('../../cli/servers/open.js'); // It needs the generated client.

  const scratch = mkdtempSync(join(tmpdir(), 'cadre-test-'));
  const { PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN, CADRE_TEMPORAL_RELEASES } = process.env;
  const machine = { PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN, CADRE_TEMPORAL_RELEASES };
  const servers = await openServers(readSettings({ ...machine, DATABASE_URL, CADRE_HOME: join(scratch, 'servers') }));
  const { databaseUrl: adminUrl, temporalAddress, temporalUiUrl = '' } = servers;
  // Its data is thrown away. Tests that kill PostgreSQL start one of their own.
  await query(adminUrl, 'ALTER SYSTEM SET fsync = off');
  await query(adminUrl, 'SELECT pg_reload_conf()');
  await query(adminUrl, `CREATE DATABASE ${TEMPLATE}`);
  await migrate(withDatabaseName(adminUrl, TEMPLATE));
  project.provide('servers', { adminUrl, temporalAddress, temporalUiUrl, scratch });

  return async () => {
    await servers.close();
    rmSync(scratch, { recursive: true, force: true });
  };
}
