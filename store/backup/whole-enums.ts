const ADDED = /^ALTER TYPE ("\w+") ADD VALUE ('\w+');$/gm;
const CREATED = /^(CREATE TYPE ("\w+") AS ENUM \(.*)\);$/gm;

/**
 * A restore applies every migration in one transaction, and before version 17 PostgreSQL refuses to use a value that the
 * same transaction added to an enum. So each enum is created with the values that later migrations add.
 */
export function withWholeEnums<Migration extends { sql: string }>(migrations: Migration[]): Migration[] {
  const added = migrations.flatMap(({ sql }) => [...sql.matchAll(ADDED)]);
  const whole = (_: string, start: string, type: string): string =>
    `${[start, ...added.flatMap(([, to, value]) => (to === type ? [value] : []))].join(', ')});`;
  return migrations.map((each) => ({ ...each, sql: each.sql.replace(ADDED, '').replace(CREATED, whole) }));
}
