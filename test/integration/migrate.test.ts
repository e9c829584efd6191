import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { migrate } from '../../store/migrate.js';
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
