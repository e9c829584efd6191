import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { backupScheduleId } from '../../api/orchestration/backups.js';
import { generateKeys } from '../../domain/keyring.js';
import { writeBackup } from '../../integrations/backup-folder.js';
import { dumpTables } from '../../store/backup/dump.js';
import { migrate, migrationsFolder } from '../../store/migrate.js';
import { blankMachine, contentsOf, tablesOf } from '../support/backups.js';
import { createDatabase, scratchFolder } from '../support/deployment.js';
import { ANALYZE } from '../support/embedded.js';
import { startFakeModel } from '../support/fake-model.js';
import { query } from '../support/postgres.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();
let backup: string;
let contents: Record<string, string>;

beforeAll(async () => {
  await served.deployment.cadre(ANALYZE);
  const model = await startFakeModel({ reply: () => 'I do not know.' });
  await served.deployment.cadre(['ask', 'Who owes us the most?'], { env: model.env });
  await model.close();
  contents = await contentsOf(served.databaseUrl);
  backup = (await served.deployment.cadre(['backup'])).stdout.trim();
});

async function machine(env = {}) {
  const blank = await blankMachine(served.deployment, env);
  onTestFinished(blank.close);
  return blank;
}

function altered(alter: (copy: string) => void) {
  const copy = join(scratchFolder(), 'copy');
  cpSync(backup, copy, { recursive: true });
  alter(copy);
  return copy;
}

function editManifest(edit: (manifest) => void) {
  return altered((copy) => {
    const manifest = JSON.parse(readFileSync(join(copy, 'manifest.json'), 'utf8'));
    edit(manifest);
    writeFileSync(join(copy, 'manifest.json'), JSON.stringify(manifest));
  });
}

test('a restore gives every row and constraint back, and goes on counting where the backup stopped', async () => {
  expect(statSync(backup).mode & 0o777).toBe(0o700);
  const blank = await machine();
  expect(await blank.cadre(['restore', backup])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('default: intact'),
  });
  const now = await contentsOf(blank.env.DATABASE_URL);
  expect(Object.keys(now).filter((table) => now[table] !== contents[table])).toEqual([
    'AuditEvent',
    'AuditHead',
    'Organization',
  ]);
  const constraints = `SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace ORDER BY 1, 2`;
  expect(await query(blank.env.DATABASE_URL, constraints)).toEqual(await query(served.databaseUrl, constraints));
  const enums = 'SELECT enumtypid::regtype::text, enumlabel FROM pg_enum ORDER BY 1, enumsortorder';
  expect(await query(blank.env.DATABASE_URL, enums)).toEqual(await query(served.databaseUrl, enums));
  const ahead = `SELECT nextval('"RunEntry_position_seq"') > max(position) AS ahead FROM "RunEntry"`;
  expect(await query(blank.env.DATABASE_URL, ahead)).toEqual([{ ahead: true }]);

  const again = await blank.cadre(['restore', backup]);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('a restore replaces nothing') });
});

test('a damaged or newer backup, or the wrong keyring, is refused by name and leaves the database empty', async () => {
  const blank = await machine();
  const metric = (copy: string) => join(copy, 'Metric.copy.gz');
  const refusals = [
    [altered((copy) => truncateSync(metric(copy), 300)), {}, /Metric.copy.gz is missing or broken/],
    [altered((copy) => rmSync(metric(copy))), {}, /Metric.copy.gz is missing or broken/],
    [altered((copy) => writeFileSync(metric(copy), gzipSync(''))), {}, /Metric.copy.gz has 0 rows/],
    [altered((copy) => truncateSync(join(copy, 'manifest.json'), 50)), {}, /manifest.json cannot be read/],
    [editManifest(({ tables }) => tables.pop()), {}, /does not list the table/],
    [editManifest(({ migrations }) => migrations.push('30000101000000_later')), {}, /newer than this Cadre/],
    [scratchFolder(), {}, /There is no backup in/],
    [backup, { CADRE_KEYS: generateKeys().trim() }, /is not this backup's/],
    [backup, { CADRE_KEYS: '' }, /keys is missing/],
  ] as const;
  for (const [folder, env, message] of refusals) {
    const { code, stderr } = await blank.cadre(['restore', folder], { env });
    expect([code === 0, stderr]).toEqual([false, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/^ +at /m);
    expect(await tablesOf(blank.env.DATABASE_URL)).toEqual([]);
  }
  expect(await blank.cadre(['restore', backup])).toMatchObject({ code: 0 });
});

test('a repository is checked, survives storage that drops empty folders, and never replaces a later one', async () => {
  const git = (folder: string, ...args: string[]) =>
    `${execFileSync('git', [`--git-dir=${folder}`, '-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { input: '' })}`.trim();
  function commit(folder: string, message: string) {
    git(folder, 'update-ref', 'HEAD', git(folder, 'commit-tree', '-m', message, git(folder, 'mktree')));
    git(folder, 'gc', '--quiet');
  }
  const inside = (folder: string, path = '') => join(folder, 'repositories/one.git', path);
  const stored = altered((copy) => {
    mkdirSync(inside(copy), { recursive: true });
    git(inside(copy), 'init', '--bare', '--quiet');
    commit(inside(copy), 'Backed up');
    rmSync(inside(copy, 'refs'), { recursive: true });
  });
  const broken = altered((copy) => {
    cpSync(inside(stored), inside(copy), { recursive: true });
    rmSync(inside(copy, 'objects/pack'), { recursive: true });
  });

  const blank = await machine();
  expect((await blank.cadre(['restore', broken])).stderr).toContain('The repository one.git is broken.');
  expect(await blank.cadre(['restore', stored])).toMatchObject({ code: 0 });
  expect(git(inside(blank.home), 'log', '--format=%s')).toBe('Backed up');

  commit(inside(blank.home), 'Since');
  const env = { DATABASE_URL: await createDatabase('template0') };
  expect(await blank.cadre(['restore', stored], { env })).toMatchObject({ code: 0 });
  expect(git(inside(blank.home), 'log', '--format=%s')).toBe('Since');
});

test('on a server in another time zone, restored times and new ones are the right instants', async () => {
  const blank = await machine();
  const url = blank.env.DATABASE_URL;
  await query(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET timezone = 'Asia/Tokyo'`);
  expect(await blank.cadre(['restore', backup])).toMatchObject({ code: 0 });
  const before = new Date();
  expect(await blank.cadre(['resume'])).toMatchObject({ code: 0 });
  expect(await blank.cadre(['audit', 'verify'])).toMatchObject({ code: 0 });
  const [{ at }] = await query(url, 'SELECT at FROM "AuditEvent" ORDER BY sequence DESC LIMIT 1');
  expect([at >= before, at <= new Date()]).toEqual([true, true]);
});

test('a backup of an older schema is brought up to date', async () => {
  const [older, url] = [scratchFolder(), await createDatabase('template0')];
  for (const name of readdirSync(migrationsFolder).sort().slice(0, 6))
    cpSync(join(migrationsFolder, name), join(older, name), { recursive: true });
  await migrate(url, older);
  const rows = await query(url, 'INSERT INTO "Deployment" (id) VALUES (gen_random_uuid()) RETURNING id');
  const { path } = await writeBackup(served.settings, scratchFolder(), false, (into) => dumpTables(url, into));

  const blank = await machine();
  expect(await blank.cadre(['restore', path])).toMatchObject({ code: 0 });
  expect(await query(blank.env.DATABASE_URL, 'SELECT id FROM "Deployment"')).toEqual(rows);
  expect(await tablesOf(blank.env.DATABASE_URL)).toEqual(Object.keys(contents));
});

test("the restore's audit entry commits with its rows", async () => {
  const blank = await machine();
  await blank.cadre(['restore', backup]);
  const transactions = `SELECT xmin::text FROM "AuditEvent" WHERE action = 'organization.restored' UNION ALL (SELECT xmin::text FROM "Metric" LIMIT 1)`;
  const [entry, row] = await query(blank.env.DATABASE_URL, transactions);
  expect(entry).toEqual(row);
});

test('api, worker and start each refuse a database that is newer than they are, and change nothing', async () => {
  const url = await createDatabase();
  await query(
    url,
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('1', '', '3000_later', now())`,
  );
  const [before, blank] = [await contentsOf(url), await machine({ DATABASE_URL: url })];
  for (const command of ['api', 'worker', 'start'])
    expect(await blank.cadre([command]), command).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^The database is newer than this Cadre: .* 3000_later. Upgrade Cadre.\n$/m),
    });
  expect(await contentsOf(url)).toEqual(before);
});

test('a Schedule takes backups, keeps the newest, tells of one that fails, and goes with its setting', async () => {
  const folder = join(scratchFolder(), 'backups');
  const env = { CADRE_BACKUPS: folder, CADRE_BACKUP_TIME: '3:30', CADRE_BACKUPS_KEPT: '2' };
  const worker = served.deployment.spawn(['worker'], { env });
  await worker.waitFor(/worker is running/);
  const schedule = served.temporal.schedule.getHandle(backupScheduleId(served.taskQueue));
  expect((await schedule.describe()).info.nextActionTimes[0].toISOString()).toContain('T03:30:00');
  const open = { where: { kind: 'backup_failed', resolvedAt: null } };

  writeFileSync(folder, 'A file is in the way.');
  await schedule.trigger('BUFFER_ALL');
  await until(() => served.db.alert.count(open));
  expect((await served.deployment.cadre(['backup'], { env })).stderr).toContain(`Cannot write a backup in ${folder}`);

  rmSync(folder);
  const old = ['cadre-2020-01-01T000000Z', 'cadre-2020-01-02T000000Z-scheduled', 'cadre-2020-01-03T000000Z-scheduled'];
  for (const name of [...old, 'mine']) mkdirSync(join(folder, name), { recursive: true });
  await schedule.trigger('BUFFER_ALL');
  await until(async () => (await served.db.alert.count(open)) === 0);
  expect(readdirSync(folder).sort()).toEqual([old[0], old[2], expect.stringMatching(/Z-scheduled$/), 'mine']);

  await worker.stop();
  await served.deployment.spawn(['worker']).waitFor(/worker is running/);
  await expect(schedule.describe()).rejects.toThrow(/not found/i);
});
