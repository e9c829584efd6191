// Usage: migration.ts check | migration.ts add NAME
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Daemon } from '../cli/servers/daemon.js';
import { joinEmbedded } from '../cli/servers/embedded.js';
import { postgresUrl } from '../cli/servers/postgres.js';
import { packageRoot, readSettings } from '../settings.js';
import { migrate, migrationsFolder } from '../store/migrate.js';
import { diffSchema } from './schema-diff.js';

/** What the migrations lack, found on a scratch server so that no real database is touched. */
async function missingSql(): Promise<string | undefined> {
  const home = mkdtempSync(join(tmpdir(), 'cadre-migration-'));
  const { daemons, leave } = await joinEmbedded({ ...readSettings(), home }, ['postgres']);
  try {
    const url = await postgresUrl(home, daemons.postgres as Daemon);
    await migrate(url);
    return await diffSchema(url, join(packageRoot, 'prisma/schema'));
  } finally {
    await leave();
    rmSync(home, { recursive: true });
  }
}

const [action, name = ''] = process.argv.slice(2);
if (action === 'add' && !/^[\w-]+$/.test(name)) {
  console.error('Name the migration with letters, digits and underscores: npm run db:migration -- add_tasks');
  process.exit(2);
}

mkdirSync(migrationsFolder, { recursive: true });
const sql = await missingSql();
if (!sql) {
  console.log('The migrations match the schema.');
} else if (action === 'add') {
  const folder = join(migrationsFolder, `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'migration.sql'), `${sql.trim()}\n`);
  console.log(`Wrote ${folder}/migration.sql`);
} else {
  console.error(`${sql}\nThe migrations lack these changes. Add them with: npm run db:migration -- NAME`);
  process.exitCode = 1;
}
