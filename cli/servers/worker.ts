import { setTimeout as sleep } from 'node:timers/promises';
import { NativeConnection, Worker } from '@temporalio/worker';
import { requireFullKeyring } from '../../domain/keyring.js';
import { workerDataConverter, workflowBundlePath } from '../../temporal.config.js';
import { reportingTo } from '../telemetry/temporal-worker.js';
import type { Servers } from './open.js';
import { installRuntime } from './runtime.js';
import { closeOnSignal, drainMsOf } from './shutdown.js';

/** After the time to drain, activities are cancelled, and get this long to say so. */
const CANCEL_MS = 2000;

export async function createWorker(servers: Servers, activities: object): Promise<Worker> {
  requireFullKeyring(servers.keyring, 'A worker');
  await installRuntime(servers);
  const { namespace, ...target } = servers.temporalTarget;
  return Worker.create({
    connection: await NativeConnection.connect(target),
    namespace,
    taskQueue: servers.taskQueue,
    activities,
    ...reportingTo(servers.reportSpan),
    workflowBundle: { codePath: workflowBundlePath },
    dataConverter: workerDataConverter(servers.keyring),
    maxConcurrentActivityTaskExecutions: 8,
    maxConcurrentActivityTaskPolls: 2,
    maxConcurrentWorkflowTaskPolls: 4,
    maxCachedWorkflows: 200,
    // How long a workflow waits for a worker that has died before another takes it over.
    stickyQueueScheduleToStartTimeout: '2 seconds',
    // By default a heartbeat is held back until 3 seconds before its timeout, and a short outage makes it late.
    maxHeartbeatThrottleInterval: '3 seconds',
    shutdownGraceTime: drainMsOf(servers.settings),
  });
}

export interface RunningWorker {
  /** Rejects if the worker or an embedded server fails. Never resolves. */
  failed: Promise<never>;
  /** Where Temporal's own metrics are, in a process that is monitored. */
  sdkMetricsUrl: string | undefined;
  stop(): Promise<void>;
}

/** Runs a worker until `stop`, `closeAll` or a signal. */
export async function startWorker(servers: Servers, activities: object): Promise<RunningWorker> {
  const worker = await createWorker(servers, activities);
  const running = worker.run().finally(() => worker.options.connection?.close());
  const failed = Promise.race([servers.lost, running.then(() => new Promise<never>(() => {}))]);
  failed.catch(() => {}); // A caller need not listen.
  const drainMs = drainMsOf(servers.settings);
  const stop = closeOnSignal(async () => {
    if (worker.getState() === 'RUNNING') worker.shutdown();
    // Temporal retries whatever is cut off here.
    await Promise.race([running, failed, sleep(drainMs + CANCEL_MS, undefined, { ref: false })]).catch(() => {});
  }, drainMs);
  return { failed, stop, sdkMetricsUrl: await installRuntime(servers) };
}
