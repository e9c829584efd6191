import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { backupScheduleId } from '../../../api/orchestration/backups.js';
import { scheduleIdOf, sweepScheduleId } from '../../../api/orchestration/schedules.js';
import { generateKeys } from '../../../domain/keyring.js';
import { startDeployment } from '../../support/analyze.js';
import { serveApi } from '../../support/api.js';
import { createDatabase, deploymentWith, scratchFolder } from '../../support/deployment.js';
import { startFakeJira } from '../../support/fake-jira.js';
import { listenOnLoopback } from '../../support/held-replies.js';
import { monitorOf, scrape } from '../../support/metrics.js';
import { fakeModel } from '../../support/model-desk.js';
import { day, openOffice } from '../../support/office.js';
import { query } from '../../support/postgres.js';
import { until } from '../../support/until.js';

let cadre;
let servers;
let api;
let office;

/** Gives each check's findings as `status: message advice`, after checking the exit status against them. */
async function doctor(env = {}, deployment = cadre) {
  const { code, stdout } = await deployment.cadre(['doctor', '--json'], { env });
  const { ok, findings } = JSON.parse(stdout);
  const failed = findings.some(({ status }) => status === 'failure');
  expect([ok, code]).toEqual(failed ? [false, 1] : [true, 0]);
  const said: Record<string, string> = {};
  for (const { check, status, message, advice = '' } of findings) {
    expect(advice !== '', `${check}: ${message}`).toBe(status === 'failure' || status === 'warning');
    said[check] = `${said[check] ?? ''}${status}: ${message} ${advice}\n`;
  }
  return { ok, ...said };
}
const saying = (patterns: Record<string, RegExp>) =>
  Object.fromEntries(Object.entries(patterns).map(([check, pattern]) => [check, expect.stringMatching(pattern)]));

/** A port that takes connections and never answers, or with `closed` one that takes none. */
async function deadPort(closed = false) {
  const server = createServer((socket) => socket.on('error', () => {}).resume());
  const port = await listenOnLoopback(server);
  if (closed) server.close();
  else onTestFinished(() => void server.close());
  return `127.0.0.1:${port}`;
}

beforeAll(async () => {
  cadre = await startDeployment({ CADRE_BACKUP_TIME: '03:30', CADRE_METRICS_PORT: '0' });
  servers = await cadre.open();
  api = await serveApi(servers);
  office = await openOffice({ ...servers, api });
  await office.sweep();
  await cadre.cadre(['backup']);
});
afterAll(() => Promise.all([api?.close(), office?.close(), cadre?.close()]));

test('a sound deployment passes, and `cadre start` serves the metrics of its worker with its own', async () => {
  const checks = ['settings', 'postgres', 'migrations', 'temporal', 'keys', 'workers', 'schedules', 'output', 'portal'];
  const passing = Object.fromEntries([...checks, 'connections', 'backups'].map((check) => [check, /^ok: /]));
  expect(await doctor()).toMatchObject({ ok: true, ...saying(passing) });
  expect((await cadre.cadre(['doctor'])).stdout).toMatch(/^ok +workers +1 worker polling.*\n0 failures/ms);

  const monitor = await monitorOf(cadre.server);
  const { sum, families } = await scrape(monitor);
  expect(sum('cadre_workflows_total', { workflow: 'dailyAnalysis' })).toBeGreaterThan(0);
  expect(sum('temporal_worker_task_slots_available')).toBeGreaterThan(0);
  expect(families).toEqual([...new Set(families)]);
  expect((await fetch(`${monitor}/health`)).status).toBe(200);
});

test('in a home that was never started it says so, and makes nothing', async () => {
  const bare = deploymentWith();
  const [CADRE_TLS_CERT, CADRE_TLS_KEY] = ['cert', 'key'].map((name) => join(scratchFolder(), name));
  const request = 'req -x509 -newkey ed25519 -nodes -days 10 -subj /CN=cadre'.split(' ');
  execFileSync('openssl', [...request, '-out', CADRE_TLS_CERT, '-keyout', CADRE_TLS_KEY], { stdio: 'ignore' });
  const stopped = /^failure: .*not running\. Run cadre start/;
  expect(await doctor({ CADRE_TLS_CERT, CADRE_TLS_KEY }, bare)).toMatchObject(
    saying({
      certificates: /^warning: CADRE_TLS_CERT ends on/,
      postgres: stopped,
      temporal: stopped,
      keys: /^warning: There is no keyring/,
      workers: /^skipped/,
    }),
  );
  expect(await bare.cadre(['log'])).toMatchObject({ code: 0, stderr: expect.stringContaining('There is no log') });
  expect(readdirSync(bare.home)).toEqual([]);
  expect(await doctor({ PORT: 'eighty' }, bare)).toEqual({ ok: false, ...saying({ settings: /PORT must be/ }) });
});

test('servers that refuse or hang are named without their passwords, and the other checks go on', async () => {
  for (const closed of [true, false]) {
    const address = await deadPort(closed);
    const found = await doctor({
      DATABASE_URL: `postgresql://cadre:hunter2@${address}/cadre`,
      TEMPORAL_ADDRESS: address,
      SMTP_URL: `smtp://cadre:hunter2@${address}`,
    });
    const why = closed ? /^failure: .*ECONNREFUSED/ : /^failure: No answer came in 5 seconds/;
    const addresses = closed ? /^failure: .*correct SMTP_URL/ : /^ok/;
    expect(found).toMatchObject(
      saying({ postgres: why, temporal: why, addresses, backups: /^ok/, workers: /^skipped/ }),
    );
    expect(JSON.stringify(found)).not.toContain('hunter2');
  }
});

test('a database that is behind, ahead or read-only is left as it is', async () => {
  const [empty, newer] = [await createDatabase('template0'), await createDatabase()];
  expect(await doctor({ DATABASE_URL: empty, TEMPORAL_NAMESPACE: 'nowhere' })).toMatchObject(
    saying({
      migrations: /^failure: The database lacks \d+ migrations/,
      temporal: /^failure: .*no namespace "nowhere"/,
    }),
  );
  expect(await query(empty, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);

  await query(newer, `INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '3000_next')`);
  await query(newer, `ALTER DATABASE ${new URL(newer).pathname.slice(1)} SET default_transaction_read_only = on`);
  expect(await doctor({ DATABASE_URL: newer })).toMatchObject(
    saying({ migrations: /^failure: .*newer.*Upgrade Cadre/, postgres: /^failure: .*read-only/ }),
  );
});

test("a keyring that is missing, another's, open to all or the API's is told apart", async () => {
  const file = join(scratchFolder(), 'keys');
  const keys = async () => (await doctor({ CADRE_KEYS: file })).keys;
  expect(await keys()).toMatch(/^failure: .*is missing.*Restore/);
  expect(existsSync(file)).toBe(false);
  writeFileSync(file, generateKeys());
  expect(await keys()).toMatch(/^failure: .*its key 1 is a different one/);
  writeFileSync(file, readFileSync(join(cadre.home, 'keys')));
  chmodSync(file, 0o644);
  expect(await keys()).toMatch(/^warning: .*chmod 600/);

  const CADRE_KEYS = (await cadre.cadre(['keys', 'api'])).stdout.trim();
  expect(await doctor({ CADRE_KEYS })).toMatchObject({ ok: true, ...saying({ keys: /^ok: The API's keyring/ }) });
});

test('a partial sandbox, a broken one and an old backup are found', async () => {
  const [name] = readdirSync(join(cadre.home, 'backups'));
  const manifest = JSON.parse(readFileSync(join(cadre.home, 'backups', name, 'manifest.json'), 'utf8'));
  const CADRE_BACKUPS = scratchFolder();
  const takenAt = new Date(Date.now() - 3.5 * 86_400_000);
  mkdirSync(join(CADRE_BACKUPS, name));
  writeFileSync(join(CADRE_BACKUPS, name, 'manifest.json'), JSON.stringify({ ...manifest, takenAt }));
  const PATH = scratchFolder();
  const denied = process.allowedNodeEnvironmentFlags.has('--allow-net');
  expect(await doctor({ CADRE_BACKUPS, PATH })).toMatchObject(
    saying({ backups: /^failure: .*3 days ago/, sandbox: denied ? /^ok/ : /^warning: A parser can reach the network/ }),
  );

  // A jail that passes the probe, and then kills what it is given.
  writeFileSync(join(PATH, 'unshare'), '#!/bin/sh\ncase "$*" in *allocUnsafe*) exit 7;; esac\nexit 1', { mode: 0o755 });
  expect(await doctor({ CADRE_BACKUPS: scratchFolder(), CADRE_BACKUP_TIME: '', PATH })).toMatchObject(
    saying({ backups: /^warning: There is no backup.*CADRE_BACKUP_TIME/, sandbox: /^failure/ }),
  );
});

test('a revoked source and model, a dead letter, a damaged credential, a failed backup and the kill switch are found', async () => {
  const jira = await startFakeJira();
  onTestFinished(jira.close);
  const config = { siteUrl: jira.siteUrl, email: jira.email };
  const admin = await api.as('platform_admin', office.organization);
  const body = { type: 'jira', config, secret: { token: jira.options.token } };
  expect((await admin('PUT /api/v1/sources/connections/jira', { body })).status).toBeLessThan(300);
  jira.intercept(() => ({ status: 401, headers: { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' } }));
  await office.ask('POST /sources/connections/jira/test');
  const model = await fakeModel({ reply: () => ({ status: 401 }) });
  await office.connectModel(model);
  await office.run(day(-1));
  await office.idle();
  office.mailbox.script({ code: 550 });
  const [action] = await office.pending();
  await office.decide(action);
  await office.delivered(action, 'dead');
  await query(servers.databaseUrl, `UPDATE "Credential" SET "forWorkers" = 'x' WHERE name = 'channel/email'`);
  rmSync(cadre.settings.backups.folder, { recursive: true });
  writeFileSync(cadre.settings.backups.folder, '');
  await servers.temporal.schedule.getHandle(backupScheduleId(servers.taskQueue)).trigger();
  await office.alerted('backup_failed');
  await cadre.cadre(['halt'], { env: { CADRE_ORG: 'demo' } });

  expect(await doctor()).toMatchObject(
    saying({
      backups: /^failure: A scheduled backup failed/,
      connections:
        /^failure: .*model .* cannot be used.*\nfailure: .*"jira" is not read.*Reconnect.*\nwarning: .*1 dead letter by email/,
      keys: /^failure: The keyring does not open 1 stored credential/,
      output: /^warning: The kill switch is on in demo.*CADRE_ORG=demo cadre resume/,
    }),
  );
});

test('while the database takes no connection, /health fails, and /metrics says which server it is', async () => {
  const monitor = await monitorOf(cadre.server);
  const name = new URL(servers.databaseUrl).pathname.slice(1);
  const admit = (allowed: boolean) =>
    query(inject('servers').adminUrl, `ALTER DATABASE ${name} ALLOW_CONNECTIONS ${allowed}`);
  await admit(false);
  await query(
    inject('servers').adminUrl,
    'SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1',
    [name],
  );
  const health = await fetch(`${monitor}/health`);
  const { sum } = await scrape(monitor);
  await admit(true);
  expect([health.status, await health.json()]).toEqual([503, { status: 'failing', unreachable: ['postgres'] }]);
  expect(['postgres', 'temporal'].map((server) => sum('cadre_server_reachable', { server }))).toEqual([0, 1]);
  await until(async () => (await fetch(`${monitor}/health`)).ok);
});

test('with Cadre killed, it finds no worker, no portal, lost Schedules, a silent sweep and late output', async () => {
  await cadre.server.stop('SIGKILL');
  await servers.temporal.schedule.getHandle(sweepScheduleId(servers.taskQueue)).delete();
  await servers.temporal.schedule.getHandle(scheduleIdOf(office.employeeId)).pause();
  await office.scheduledSince(3);
  await servers.db.deployment.updateMany({ data: { sweptAt: new Date(Date.now() - 30 * 60_000) } });

  const found = await doctor();
  expect(found).toMatchObject(
    saying({
      workers: /^failure: No worker is polling/,
      portal: /^warning: .*does not answer/,
      schedules: /^failure: Temporal has no Schedule of the sweep.*\nfailure: .*is paused in Temporal/,
      output: /^failure: The sweep last ended 30 minutes ago.*output is late from/s,
    }),
  );
});
