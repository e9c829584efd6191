import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawnProgram } from '../../support/command.js';
import { until } from '../../support/until.js';
import { confine } from './confine.js';
import { temporalCli } from './images.js';
import { realTemporal } from './machine.js';
import type { Project } from './project.js';
import { startTerminator } from './terminator.js';

/** The development server and its UI, behind a terminator that has the real server's certificate and port. */
async function startStandIn(project: Project) {
  const home = project.volume('stand-in');
  const args = ['server', 'start-dev', '--port', '17233', '--ui-port', '8080', '--ui-public-path', '/temporal'];
  const server = spawnProgram(temporalCli, [...args, '--db-filename', join(home, 'db')], { env: { HOME: home } });
  await server.waitFor(/UI: /);
  const gate = await startTerminator({
    port: 7233,
    upstream: '127.0.0.1:17233',
    secrets: project.volume('temporal-secrets'),
  });
  return () => Promise.all([gate.stop(), server.stop()]);
}

/** `docker compose up --wait` and `down`, for processes. */
export function stackOf(project: Project) {
  const running: ReturnType<typeof confine>[] = [];
  const begun = new Map<string, Promise<unknown>>();
  let stopStandIn: (() => Promise<unknown>) | undefined;
  let metricsPort = 9464;

  async function startReplica(name: string) {
    const { healthcheck, environment = {} } = project.services[name];
    // They share a loopback here, so each needs a port of its own.
    const env = environment.CADRE_METRICS_PORT ? { CADRE_METRICS_PORT: `${metricsPort++}` } : {};
    const replaced = !realTemporal && ['temporal-schema', 'temporal', 'temporal-ui'].includes(name);
    if (replaced && name === 'temporal') stopStandIn = await startStandIn(project);
    const process = replaced ? undefined : confine(project, name, { env });
    const failure = (more = '') =>
      new Error([`${name} failed:`, process?.output.stdout, process?.output.stderr, more].join('\n'));
    if (!healthcheck) {
      if (process && (await process.exited).code !== 0) throw failure();
      return;
    }
    if (process) running.push(process);
    let complaint = '';
    await until(async () => {
      if (process?.ended()) throw failure();
      const { code, stderr } = await confine(project, name, { env, whole: healthcheck.test.slice(1) }).exited;
      complaint = stderr;
      return code === 0 || sleep(1000); // A check can take a process of Node's, so not too often.
    }, 180_000).catch(() => Promise.reject(failure(complaint)));
  }

  async function start(name: string) {
    const { depends_on = {}, deploy } = project.services[name];
    await Promise.all(Object.keys(depends_on).map(ensure));
    await Promise.all(Array.from({ length: deploy?.replicas ?? 1 }, () => startReplica(name)));
  }

  function ensure(name: string): Promise<unknown> {
    if (!begun.has(name)) begun.set(name, start(name));
    return begun.get(name) as Promise<unknown>;
  }

  return {
    running,
    up: (names = Object.keys(project.services).filter((name) => !project.services[name].profiles)) =>
      Promise.all(names.map(ensure)),
    /** `docker compose run --rm`. */
    run: (name: string, command: string[], options = {}) => confine(project, name, { command, ...options }).exited,
    /** Stops the last to start first, and gives each one's exit status. */
    async down() {
      await Promise.allSettled(begun.values());
      const statuses: [string, number | null][] = [];
      for (const process of running.splice(0).reverse()) statuses.push([process.name, (await process.stop()).code]);
      await stopStandIn?.();
      begun.clear();
      return statuses;
    },
  };
}
