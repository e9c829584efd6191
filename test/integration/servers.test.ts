import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../cli/servers/listen.js';
import { openStore } from '../../cli/servers/open.js';
import { generateKeys } from '../../domain/keyring.js';
import { readSettings } from '../../settings.js';
import { searchAttributes } from '../../workflows/policies.js';
import { createDeployment } from '../support/deployment.js';
import { query, withDatabaseName } from '../support/postgres.js';
import { until } from '../support/until.js';

async function deploy(env?: Record<string, string>) {
  const deployment = await createDeployment(env);
  onTestFinished(deployment.close);
  return deployment;
}

test('two databases on one Temporal have their own task queues, and each keeps its own', async () => {
  const [first, second] = [await deploy(), await deploy()];
  const queues = (await Promise.all([first.open(), first.open(), second.open()])).map(({ taskQueue }) => taskQueue);
  expect(queues[1]).toBe(queues[0]);
  expect(queues[2]).not.toBe(queues[0]);
});

test('Temporal holds arguments encrypted, finds workflows by id, and keeps histories for 90 days', async () => {
  const { temporal, taskQueue, namespace } = await (await deploy()).open();
  const handle = await temporal.workflow.start('unpolled', {
    taskQueue,
    workflowId: taskQueue,
    args: ['Example Bakery'],
    typedSearchAttributes: [{ key: searchAttributes.run, value: taskQueue }],
  });
  const [input] = (await handle.fetchHistory()).events[0].workflowExecutionStartedEventAttributes.input.payloads;
  expect(Buffer.from(input.metadata.encoding).toString()).toBe('binary/encrypted');
  expect(Buffer.from(input.data).includes('Bakery')).toBe(false);
  await until(async () => (await temporal.workflow.count(`CadreRun = '${taskQueue}'`)).count === 1);
  const { config } = await temporal.workflowService.describeNamespace({ namespace });
  expect(Number(config.workflowExecutionRetentionTtl.seconds)).toBe(90 * 86_400);
});

test('the keyring is made once, and beside existing data a missing or different one stops Cadre', async () => {
  const { settings, home, env } = await deploy();
  const file = join(home, 'keys');
  const open = (more = {}) => openStore(readSettings({ ...env, ...more })).then((store) => store.close());
  await (await openStore(settings)).close();
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const original = readFileSync(file, 'utf8');

  rmSync(file);
  await expect(open()).rejects.toThrow(/keyring .* is missing.*Restore/);
  expect(existsSync(file)).toBe(false);
  writeFileSync(file, generateKeys());
  await expect(open()).rejects.toThrow('its key 1 is a different one');

  await open({ CADRE_KEYS: original + generateKeys().replace('1:', '2:') });
  await expect(open({ CADRE_KEYS: original })).rejects.toThrow('it lacks key 2');
});

test('a database connection that is cut while idle is replaced', async () => {
  const { db, databaseUrl, settings } = await (await deploy()).open();
  await query(
    databaseUrl,
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = current_database() AND application_name = 'cadre'`,
  );
  await until(() => readFileSync(join(settings.home, 'logs/cadre.log'), 'utf8').includes('connection broke'));
  expect(await db.deployment.count()).toBe(1);
});

test('a wrong password, database or namespace is named with the setting to check', async () => {
  const { env, open } = await deploy({ TEMPORAL_NAMESPACE: 'nowhere' });
  await expect(open()).rejects.toThrow(/no namespace "nowhere".*TEMPORAL_NAMESPACE/);
  const openAt = (url: string) => openStore(readSettings({ ...env, DATABASE_URL: url }));
  const guessed = Object.assign(new URL(env.DATABASE_URL), { password: 'guess' }).href;
  await expect(openAt(guessed)).rejects.toThrow(/password authentication failed.*DATABASE_URL/);
  await expect(openAt(withDatabaseName(env.DATABASE_URL, 'absent'))).rejects.toThrow(/"absent" does not exist/);
});

test('without PORT each server finds a port, and a PORT that is taken says what to do', async () => {
  const app = { fetch: () => new Response('ok') };
  const servers = [await listen(app, readSettings({})), await listen(app, readSettings({}))];
  for (const { close } of servers) onTestFinished(close);
  expect(servers[1].url).not.toBe(servers[0].url);
  expect(await (await fetch(servers[1].url)).text()).toBe('ok');
  const taken = readSettings({ PORT: new URL(servers[0].url).port });
  await expect(listen(app, taken)).rejects.toThrow(/already in use.*set PORT to another/);
});
