import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import type { TestProject } from 'vitest/node';
import setupServers from '../support/global-setup.js';
import { query } from '../support/postgres.js';
import { until } from '../support/until.js';

/** PostgreSQL refuses to run as root. */
function commandOf(program: string, args: string[]): [string, string[]] {
  const path = join(process.env.PGVECTOR_BIN ?? '', program);
  return process.getuid?.() === 0
    ? ['unshare', ['--user', '--map-user=65534', '--map-group=65534', path, ...args]]
    : [path, args];
}

/** The run's servers, with the PostgreSQL in PGVECTOR_BIN, or else on PATH, in place of the embedded one. */
export default async function setup(project: TestProject) {
  const [data, port] = [mkdtempSync(join(tmpdir(), 'cadre-pgvector-')), await getPort()];
  execFileSync(
    ...commandOf('initdb', ['-D', data, '-U', 'cadre', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync']),
  );
  const server = spawn(...commandOf('postgres', ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, '-k', '']), {
    stdio: 'ignore',
  });
  const exited = once(server, 'exit');
  process.once('exit', () => server.kill('SIGINT'));
  const url = `postgresql://cadre@127.0.0.1:${port}/postgres`;
  await until(() => query(url, 'SELECT 1').catch(() => null));
  const close = await setupServers(project, url);
  return async () => {
    await close();
    server.kill('SIGINT');
    await exited;
    rmSync(data, { recursive: true });
  };
}
