import { cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findTemporalBinary } from '../../cli/servers/temporal-binary.js';
import { createDatabase, scratchFolder } from '../support/deployment.js';
import { ANALYZE, embeddedHome } from '../support/embedded.js';
import { until } from '../support/until.js';

test('two analyses launched at once on a new home both succeed, as one run', async () => {
  const home = embeddedHome();
  const [first, second] = await Promise.all([home.analyze(), home.analyze()]);
  expect(second).toBe(first);
  expect(home.liveDaemons()).toEqual([]);
});

test('cadre start keeps the servers that a finished analysis had started', async () => {
  const home = embeddedHome();
  const analysis = home.analyze();
  await until(() => home.liveDaemons().length > 0);
  const [server] = await Promise.all([home.start(), analysis]);
  expect(home.liveDaemons()).toHaveLength(2);
  await server.stop();
  expect(home.liveDaemons()).toEqual([]);
});

test('an analysis finishes on its own worker when cadre start stops under it', async () => {
  const home = embeddedHome();
  const server = await home.start();
  const analysis = home.spawn(ANALYZE);
  await until(() => readdirSync(join(home.home, 'run/users')).length === 2);
  await server.stop();
  expect(JSON.parse((await analysis.exited).stdout).status).toBe('completed');
  expect(home.liveDaemons()).toEqual([]);
});

test('beside a running home: a second start is refused, and other homes and databases work', async () => {
  const home = embeddedHome();
  const { url } = await home.start();
  const daemons = home.liveDaemons();

  const again = await home.cadre(['start']);
  expect(again.stderr).toContain(`already running at ${url}`);
  expect(again.code).toBe(1);

  // It has the running home's records of processes, as a copy of that home would.
  const other = embeddedHome();
  cpSync(join(home.home, 'run'), join(other.home, 'run'), { recursive: true });
  const samePort = await other.cadre(['start'], { env: { PORT: new URL(url).port } });
  expect(samePort.stderr).toMatch(/already in use.*set PORT/);
  expect(samePort.code).toBe(1);
  expect((await other.start()).url).not.toBe(url);

  await home.analyze({ env: { DATABASE_URL: await createDatabase() } });
  expect(home.liveDaemons()).toEqual(daemons);
});

test('a private home with an awkward name keeps its data and its permissions, with unshare or without', async () => {
  const parent = scratchFolder();
  const home = embeddedHome({ CADRE_HOME: join(parent, `Zoë's "data" #1? 100% $HOME`) });
  const withoutUnshare = { PATH: scratchFolder(), CADRE_TEMPORAL_BIN: await findTemporalBinary(home.settings) };

  const runId = await home.analyze();
  expect(await home.analyze({ env: withoutUnshare })).toBe(runId);
  expect(statSync(join(home.home, 'postgres/data')).uid).toBe(process.getuid() || 65534);
  expect(await home.analyze()).toBe(runId);
  for (const folder of [parent, home.home]) expect(statSync(folder).mode & 0o777).toBe(0o700);
  expect(readdirSync(parent)).toHaveLength(1);
});
