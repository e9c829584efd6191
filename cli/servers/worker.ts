import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { Logger } from 'pino';
import { workerDataConverter, workflowBundlePath } from '../../temporal.config.js';
import type { Servers } from './open.js';
import { closeOnSignal } from './shutdown.js';

const LEVELS = { TRACE: 'trace', DEBUG: 'debug', INFO: 'info', WARN: 'warn', ERROR: 'error' } as const;
const STOP_TIMEOUT_MS = 5000;

let runtimeInstalled = false;

function installRuntime(log: Logger): void {
  if (runtimeInstalled) return;
  runtimeInstalled = true;
  const logger = new DefaultLogger(log.isLevelEnabled('debug') ? 'DEBUG' : 'INFO', ({ level, message, meta }) => {
    const { error, taskToken: _, ...fields } = meta ?? {};
    log[LEVELS[level]]({ ...fields, err: error }, message);
  });
  const logging = { filter: makeTelemetryFilterString({ core: 'WARN', other: 'ERROR' }), forward: {} };
  Runtime.install({ logger, telemetryOptions: { logging }, shutdownSignals: [] });
}

export async function createWorker(servers: Servers, activities: object): Promise<Worker> {
  installRuntime(servers.log);
  const { namespace, ...target } = servers.temporalTarget;
  return Worker.create({
    connection: await NativeConnection.connect(target),
    namespace,
    taskQueue: servers.taskQueue,
    activities,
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
    shutdownGraceTime: '3 seconds',
  });
}

export interface RunningWorker {
  /** Rejects if the worker or an embedded server fails. Never resolves. */
  failed: Promise<never>;
  stop(): Promise<void>;
}

/** Runs a worker until `stop`, `closeAll` or a signal. */
export async function startWorker(servers: Servers, activities: object): Promise<RunningWorker> {
  const worker = await createWorker(servers, activities);
  const running = worker.run().finally(() => worker.options.connection?.close());
  const failed = Promise.race([servers.lost, running.then(() => new Promise<never>(() => {}))]);
  failed.catch(() => {}); // A caller need not listen.
  const stop = closeOnSignal(async () => {
    if (worker.getState() === 'RUNNING') worker.shutdown();
    // Temporal retries whatever is cut off here.
    await Promise.race([running, failed, sleep(STOP_TIMEOUT_MS, undefined, { ref: false })]).catch(() => {});
  });
  return { failed, stop };
}
