import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Daemon } from '../../cli/servers/daemon.js';
import { freePort, HOST } from '../../cli/servers/ports.js';
import { postgresUrl, startPostgres } from '../../cli/servers/postgres.js';
import { identify, isAlive, signalProcess } from '../../cli/servers/processes.js';
import { closeOnSignal } from '../../cli/servers/shutdown.js';
import { startTemporal, temporalAddresses } from '../../cli/servers/temporal.js';
import { readSettings } from '../../settings.js';
import { spawnProgram } from '../support/command.js';
import { descendantsOf } from '../support/processes.js';
import type { Role } from './script.js';
import { type Life, type Started, type Supervised, supervise } from './supervisor.js';

export type Fleet = Awaited<ReturnType<typeof startFleet>>;

function watchDaemon(daemon: Daemon, ready: Promise<unknown>): Started {
  async function ended() {
    while (isAlive(daemon)) await sleep(100);
  }
  function kill() {
    // Left alone, PostgreSQL's backends would finish what they were doing, which a crash does not let them.
    const family = descendantsOf(`${daemon.pid}`).flatMap(({ pid }) => identify(Number(pid)) ?? []);
    for (const each of [daemon, ...family]) signalProcess(each, 'SIGKILL');
  }
  return { pid: daemon.pid, ready, ended: ended(), said: () => `See home/logs/${daemon.name}.log.`, kill };
}

/** PostgreSQL, Temporal, two APIs and three workers of `command`, each on a port that it keeps, with their data in `folder`. */
export async function startFleet(folder: string, command: string) {
  const home = join(folder, 'home');
  const logs: string[] = [];
  const { PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN } = process.env;
  const machine = { PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN, CADRE_HOME: home };
  const embedded = readSettings(machine);
  const [postgresPort, temporalPort, ...apiPorts] = await Promise.all([1, 2, 3, 4].map(() => freePort()));
  const apiUrls = apiPorts.map((port) => `http://${HOST}:${port}`);
  const env = { ...machine, DATABASE_URL: '', TEMPORAL_ADDRESS: `${HOST}:${temporalPort}`, CADRE_URL: apiUrls[0] };
  const lives: Life[] = [];
  const members: Supervised[] = [];
  const add = (role: Role, start: () => Promise<Started>) => members.push(supervise(role, start, lives));
  const up = () => Promise.all(members.map((member) => member.up()));
  const stopAll = async () => void (await Promise.all(members.map((member) => member.stop())));
  closeOnSignal(stopAll);
  process.once('exit', stopAll);

  const cadre = (args: string[], more = {}) =>
    spawnProgram(process.execPath, [command, ...args], { env: { ...env, ...more }, detached: true });
  function serve(role: 'api' | 'worker', more: object) {
    add(role, async () => {
      // Like a container, each process has a new home, and shares only the keyring and the servers.
      const own = join(folder, `${role}-${logs.length}`);
      logs.push(join(own, 'logs/cadre.log'));
      const { pid, waitFor, exited, output, stop } = cadre([role], {
        ...more,
        CADRE_HOME: own,
        CADRE_KEYS: join(home, 'keys'),
      });
      const said = () => output.stderr.slice(-2000);
      return {
        pid,
        ready: waitFor(/is running\. Press/, 240_000),
        ended: exited,
        said,
        kill: () => void stop('SIGKILL'),
      };
    });
  }

  add('postgres', async () => {
    const daemon = await startPostgres(embedded, postgresPort);
    const ready = postgresUrl(home, daemon).then((DATABASE_URL) => Object.assign(env, { DATABASE_URL }));
    return watchDaemon(daemon, ready);
  });
  add('temporal', async () => {
    const daemon = await startTemporal(embedded, temporalPort);
    return watchDaemon(daemon, temporalAddresses(home, daemon));
  });
  await up();
  for (const port of apiPorts) serve('api', { PORT: `${port}` });
  // At this level the Temporal SDK logs each attempt of an activity, which tells what a worker held when it died.
  for (let count = 0; count < 3; count++) serve('worker', { CADRE_LOG_LEVEL: 'debug' });
  await up();

  return {
    ...{ logs, lives, apiUrls, up, cadre },
    settings: readSettings(env),
    of: (role: Role) => members.filter((member) => member.role === role),
  };
}
