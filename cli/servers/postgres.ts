import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import type { Settings } from '../../settings.js';
import { type Daemon, daemonFault, launch, recordedDaemon, startDaemon, waitUntilReady } from './daemon.js';
import { homeFolder, writeSecretOnce } from './home.js';
import { freePort, HOST } from './ports.js';
import { type Account, chooseAccount } from './postgres-account.js';
import { isAlive } from './processes.js';

const USER = 'cadre';
const LOCK_FILE = 'postgres/data/postmaster.pid';
/** Leaves failed statements out of the server's log, since their errors quote rows. Cadre logs their codes. */
const QUIET = ['-c', 'log_min_messages=log'];

export async function startPostgres({ home, programFolders }: Settings, fixedPort?: number): Promise<Daemon> {
  const folder = homeFolder(home, 'postgres');
  const isNew = !existsSync(join(folder, 'data'));
  if (isNew) {
    // Whatever is here was left by a first start that was cut short.
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, maxRetries: 20 });
    writeSecretOnce(join(folder, 'password'), randomBytes(24).toString('hex'));
  }
  const account = await chooseAccount(folder, programFolders);
  if (isNew) await createCluster(home, account);
  removeStaleLock(home);

  const port = fixedPort ?? (await freePort());
  const args = ['-D', join(account.folder, 'data'), '-h', HOST, '-p', `${port}`, '-k', '', ...QUIET];
  return startDaemon(home, { name: 'postgres', port }, account.command('postgres', args));
}

/** Made under another name and then renamed, so that `data` is always a whole cluster. */
async function createCluster(home: string, account: Account): Promise<void> {
  const draft = `draft-${process.pid}`;
  const access = ['-U', USER, '-A', 'scram-sha-256', `--pwfile=${join(account.folder, 'password')}`];
  const args = ['-D', join(account.folder, draft), ...access, '-E', 'UTF8', '--locale=C', '-c', 'timezone=UTC'];
  const [code] = await once(launch(home, 'postgres', account.command('initdb', args)), 'exit');
  if (code !== 0) throw daemonFault(home, 'postgres', 'could not create its database');
  renameSync(join(home, 'postgres', draft), join(home, 'postgres/data'));
}

/** PostgreSQL trusts the pid in its lock file, which after a crash or a reboot may belong to any program. */
function removeStaleLock(home: string): void {
  const last = recordedDaemon(home, 'postgres');
  if (last && !isAlive(last) && readLock(home)?.[0] === `${last.pid}`) rmSync(join(home, LOCK_FILE));
}

function readLock(home: string): string[] | undefined {
  return readIfPresent(join(home, LOCK_FILE))?.split('\n');
}

/** Waits until it takes connections, and returns its URL. */
export async function postgresUrl(home: string, daemon: Daemon): Promise<string> {
  await waitUntilReady(home, daemon, async () => {
    const lines = readLock(home);
    return lines?.[0] === `${daemon.pid}` && lines[7]?.trim() === 'ready';
  });
  const file = join(home, 'postgres/password');
  const password = readIfPresent(file)?.trim();
  if (!password)
    throw new Fault('unavailable', `The database's password, ${file}, is missing. Restore it from a backup.`);
  return `postgresql://${USER}:${password}@${HOST}:${daemon.port}/postgres?sslmode=disable`;
}

function readIfPresent(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
