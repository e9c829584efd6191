import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import type { Span } from '../../domain/trace.js';
import { packageRoot, type Settings } from '../../settings.js';
import type { Monitor } from '../telemetry/monitor.js';
import type { Servers } from './open.js';
import { noteProgress, queueAddress } from './serving.js';
import { closeOnSignal, drainMsOf, stopping } from './shutdown.js';

/** The child takes the parent's servers for outside ones, so that only the parent starts, watches and stops them. */
export type ServerSettings = Pick<
  Settings,
  'databaseUrl' | 'temporalAddress' | 'temporalApiKey' | 'temporalTls' | 'temporalTlsFiles'
>;
export type ChildReport = { polling: true; sdkMetricsUrl: string | undefined } | { span: Span } | { failure: string };
export type StartWorker = (servers: Servers, monitor?: Monitor) => { polling: Promise<void>; failed: Promise<never> };

/** Beyond its time to drain: longer than a worker then takes, and short enough to leave time for stopping the servers. */
const PATIENCE_MS = 4000;

/** Reading exports makes much short-lived garbage. A young heap that is small, or shrinks when idle, copies the rows again and again. */
const YOUNG_HEAP = ['--min-semi-space-size=64', '--max-semi-space-size=64'];

/**
 * Gives `cadre start` a worker in a process of its own, so that no analysis or answer holds up a request or Slack's
 * acknowledgement. It loads its code at once, beside the servers' boot, and polls once the returned function is called.
 */
export function forkWorker(): StartWorker {
  const child = fork(join(packageRoot, 'dist/command/worker-child.js'), {
    execArgv: YOUNG_HEAP,
    serialization: 'advanced',
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  exited.catch(() => {}); // A fork that fails is reported once the worker is wanted.
  let reason: string | undefined;
  const polling = new Promise<void>((resolve) =>
    child.on('message', (report: ChildReport) => {
      if ('failure' in report) reason = report.failure;
      else if ('polling' in report) resolve();
    }),
  );
  let drainMs = 0;
  async function end(): Promise<void> {
    noteProgress({ polls: undefined });
    child.kill();
    const cutOff = setTimeout(() => child.kill('SIGKILL'), drainMs + PATIENCE_MS);
    await exited.catch(() => {});
    clearTimeout(cutOff);
  }
  closeOnSignal(end);

  async function whenDead(): Promise<never> {
    const [code, signal] = await exited;
    if (stopping.aborted) return new Promise(() => {});
    const why = reason ?? `It ended with ${signal ?? `status ${code}`}.`;
    throw new Fault('unavailable', `The worker stopped unexpectedly. ${why} Start Cadre again: no work is lost.`);
  }

  return (servers, monitor) => {
    child.on('message', (report: ChildReport) => {
      if ('span' in report) monitor?.count(report.span);
      if ('polling' in report) monitor?.ready('worker', report.sdkMetricsUrl);
    });
    const { settings, databaseUrl, temporalAddress } = servers;
    const outside = settings.temporalAddress ? settings : undefined;
    const given: ServerSettings = {
      databaseUrl,
      temporalAddress,
      temporalApiKey: outside?.temporalApiKey,
      temporalTls: outside?.temporalTls,
      temporalTlsFiles: outside?.temporalTlsFiles,
    };
    drainMs = drainMsOf(settings);
    child.send(given, () => {}); // A child that is already dead is reported below.
    closeOnSignal(end, drainMs); // Again, so that it ends before the servers do.
    const failed = Promise.race([servers.lost, whenDead()]);
    failed.catch(() => {}); // A caller need not listen.
    return { failed, polling: polling.then(() => noteProgress({ polls: queueAddress(servers) })) };
  };
}
