import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { migrate, migrationsFolder } from '../../store/migrate.js';
import { createDatabase, scratchFolder } from '../support/deployment.js';
import { query } from '../support/postgres.js';

async function setUp() {
  const [url, folder] = [await createDatabase('template0'), scratchFolder()];
  function write(name: string, sql: string) {
    mkdirSync(join(folder, name), { recursive: true });
    writeFileSync(join(folder, name, 'migration.sql'), sql);
  }
  write('1_notes', "CREATE TABLE note (text text DEFAULT 'a;b'); INSERT INTO note DEFAULT VALUES;");
  return { url, folder, write };
}

test('three processes that start together apply a migration once', async () => {
  const { url, folder } = await setUp();
  const applied = await Promise.all([1, 2, 3].map(() => migrate(url, folder)));
  expect(applied.flat()).toEqual(['1_notes']);
  expect(await query(url, 'SELECT text FROM note')).toEqual([{ text: 'a;b' }]);
});

test('a migration that fails changes nothing, and can be applied once mended', async () => {
  const { url, folder, write } = await setUp();
  write('2_more', 'DELETE FROM note; SELECT 1 / 0;');
  await expect(migrate(url, folder)).rejects.toThrow('2_more failed and changed nothing: division by zero');
  expect(await query(url, 'SELECT * FROM note')).toHaveLength(1);
  write('2_more', 'DELETE FROM note;');
  expect(await migrate(url, folder)).toEqual(['2_more']);
});

test('an edited migration, and a database newer than the code, are refused', async () => {
  const { url, folder, write } = await setUp();
  await migrate(url, folder);
  write('1_notes', 'SELECT 1;');
  await expect(migrate(url, folder)).rejects.toThrow('1_notes was edited');
  rmSync(join(folder, '1_notes'), { recursive: true });
  await expect(migrate(url, folder)).rejects.toThrow('newer than this Cadre');
});

test("a tool server's open breaker and its alert, stored under its name, pass to its id", async () => {
  const [url, folder] = [await createDatabase('template0'), scratchFolder()];
  const filter = (path: string) => !/^\d/.test(basename(path)) || basename(path) < '20261231040000';
  cpSync(migrationsFolder, folder, { recursive: true, filter });
  await migrate(url, folder);
  const [home, server] = [crypto.randomUUID(), crypto.randomUUID()];
  await query(
    url,
    `INSERT INTO "Organization" (id, slug, name, settings) VALUES ('${home}', 'a', 'A', '{}');
     INSERT INTO "ToolServer" (id, "organizationId", name, kind) VALUES ('${server}', '${home}', 'team/app', 'mcp');
     INSERT INTO "Breaker" ("organizationId", channel, failures, "openUntil", endpoint)
       VALUES ('${home}', 'tool', 5, now(), 'team/app');
     INSERT INTO "Alert" (id, "organizationId", kind, key, title, message)
       VALUES (gen_random_uuid(), '${home}', 'breaker_open', 'tool/team/app/1700', '', '')`,
  );
  await migrate(url);
  expect(await query(url, 'SELECT endpoint, key FROM "Breaker", "Alert"')).toEqual([
    { endpoint: server, key: `tool/${server}/1700` },
  ]);
});
