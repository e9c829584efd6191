import { expect, test } from 'vitest';
import { withWholeEnums } from '../../store/backup/whole-enums.js';
import { readMigrations } from '../../store/migrate.js';

test('a restore adds no value to an enum, which PostgreSQL 16 would not let it use', () => {
  const sql = withWholeEnums(readMigrations())
    .map((each) => each.sql)
    .join('\n');
  expect(sql.match(/^ALTER TYPE.*ADD VALUE.*/gim)).toBeNull();
  expect(sql).toMatch(/CREATE TYPE "DeliveryChannel" AS ENUM \('slack', .*'board', 'webhook', 'tool'/);
});
