import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { identify, isAlive } from '../../cli/servers/processes.js';
import { findServing } from '../../cli/servers/serving.js';
import { spawnProgram } from '../support/command.js';
import { ANALYZE, embeddedHome } from '../support/embedded.js';
import { workerOf } from '../support/processes.js';
import { until } from '../support/until.js';

test('Ctrl-C, SIGTERM and SIGHUP each stop everything, and the UI keeps its address', async () => {
  const home = embeddedHome();
  const uiPorts = new Set();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    const server = await home.start();
    const [, temporal] = home.liveDaemons();
    expect((await fetch(`http://127.0.0.1:${temporal.uiPort}`)).status).toBe(200);
    uiPorts.add(temporal.uiPort);
    const worker = workerOf(server.pid);
    expect(await server.stop(signal)).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/Error/) });
    expect(home.liveDaemons()).toEqual([]);
    expect(identify(worker)).toBeUndefined();
  }
  expect(uiPorts.size).toBe(1);
});

test('a signal to npm start reaches Cadre', async () => {
  const home = embeddedHome();
  const npm = spawnProgram('npm', ['start'], { env: home.env });
  onTestFinished(() => npm.stop().then(() => {}));
  await until(() => findServing(home.home)?.url);
  await npm.stop('SIGTERM');
  expect(home.liveDaemons()).toEqual([]);
});

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
] as const)('after %s in the middle of a first start, the next command works', async (signal, code) => {
  const home = embeddedHome();
  const first = home.spawn(ANALYZE);
  await until(() => home.liveDaemons().length > 0);
  expect(await first.stop(signal)).toMatchObject({ code, stdout: '' });
  if (signal === 'SIGINT') expect(home.liveDaemons()).toEqual([]);
  await home.analyze();
  expect(home.liveDaemons()).toEqual([]);
});

test('after kill -9 the next start clears what was left, and the data is still there', async () => {
  const home = embeddedHome();
  const killed = await home.start();
  const runId = await home.analyze();
  const worker = workerOf(killed.pid);
  await killed.stop('SIGKILL');
  await until(() => !identify(worker));
  const orphans = home.liveDaemons();
  expect(orphans).toHaveLength(2);

  await home.start();
  expect(orphans.filter(isAlive)).toEqual([]);
  expect(await home.analyze()).toBe(runId);
});

test('after a reboot, a program that has a recorded pid is left alone and does not block the start', async () => {
  const home = embeddedHome();
  const runId = await home.analyze();
  const stranger = spawnProgram('sleep', ['600']);
  onTestFinished(() => stranger.stop().then(() => {}));
  for (const name of ['postgres', 'temporal']) {
    const file = join(home.home, `run/${name}.json`);
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), pid: stranger.pid, birth: 'old' }));
  }
  writeFileSync(join(home.home, 'postgres/data/postmaster.pid'), `${stranger.pid}\n`);

  expect(await home.analyze()).toBe(runId);
  expect(identify(stranger.pid)).toBeDefined();
});

test.each([
  ['PostgreSQL', 0],
  ['Temporal', 1],
])('when %s dies, cadre start says so and stops the rest, and starts again', async (name, index) => {
  const home = embeddedHome();
  const server = await home.start();
  process.kill(home.liveDaemons()[index].pid, 'SIGKILL');
  const { code, stderr } = await server.exited;
  expect(stderr).toContain(`The embedded ${name} stopped unexpectedly`);
  expect(stderr).not.toMatch(/^ +at /m);
  expect(code).toBe(1);
  expect(home.liveDaemons()).toEqual([]);
  await home.start();
});

test('when its worker dies, cadre start says so and stops the rest', async () => {
  const home = embeddedHome();
  const server = await home.start();
  process.kill(workerOf(server.pid), 'SIGKILL');
  const { code, stderr } = await server.exited;
  expect(stderr).toContain('The worker stopped unexpectedly. It ended with SIGKILL.');
  expect(code).toBe(1);
  expect(home.liveDaemons()).toEqual([]);
});

test('a missing Temporal binary says what to do, and leaves nothing running', async () => {
  const home = embeddedHome();
  const { code, stderr } = await home.cadre(['start'], { env: { CADRE_TEMPORAL_BIN: join(home.home, 'absent') } });
  expect(stderr).toMatch(/not a program.*Install the Temporal CLI/);
  expect(code).toBe(2);
  expect(home.liveDaemons()).toEqual([]);
});
