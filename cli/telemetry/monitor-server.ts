import { Hono } from 'hono';
import { Fault } from '../../domain/errors.js';
import { isAnswering } from '../../store/database.js';
import { inTime } from '../in-time.js';
import { listen } from '../servers/listen.js';
import type { Servers } from '../servers/open.js';
import { stopping } from '../servers/shutdown.js';
import type { Monitor, Role } from './monitor.js';
import { spanMetrics } from './span-metrics.js';
import { stateMetrics } from './state-metrics.js';

/** Well inside the ten seconds that Prometheus waits. */
const PROBE_MS = 2000;
const STATE_MS = 5000;

/** The servers that this process cannot reach now. */
async function unreachable({ db, temporal, namespace }: Servers): Promise<string[]> {
  const describe = (): Promise<unknown> => temporal.workflowService.describeNamespace({ namespace });
  const answered = temporal.withDeadline(Date.now() + PROBE_MS, describe).then(Boolean, () => false);
  const [postgres, workflows] = await Promise.all([isAnswering(db), answered]);
  return [...(postgres ? [] : ['postgres']), ...(workflows ? [] : ['temporal'])];
}

/** It asks nobody to sign in, so it has a port of its own, which no proxy should pass on. */
export async function serveMonitor(
  servers: Servers,
  roles: Role[],
  at: { host: string; port: number },
): Promise<Monitor> {
  const { registry, count, reachable } = spanMetrics();
  const waiting = new Set(roles);
  let sdkUrl: string | undefined;
  servers.onSpan(count);

  /** What cannot be read is left out, since the rest matters most when something is down. */
  function orNothing(part: Promise<string>): Promise<string> {
    return inTime(part, STATE_MS).catch((err: Error) => {
      servers.log.warn({ err }, 'Some metrics could not be read');
      return '';
    });
  }

  const app = new Hono()
    .get('/health', async (c) => {
      if (stopping.aborted) return c.json({ status: 'stopping' }, 503);
      if (waiting.size > 0) return c.json({ status: 'starting' }, 503);
      const down = await unreachable(servers);
      return down.length > 0 ? c.json({ status: 'failing', unreachable: down }, 503) : c.json({ status: 'ok' });
    })
    .get('/metrics', async (c) => {
      const down = await unreachable(servers);
      for (const server of ['postgres', 'temporal']) reachable.set({ server }, Number(!down.includes(server)));
      const parts = await Promise.all([
        registry.metrics(),
        roles.includes('api') && !down.includes('postgres') && orNothing(stateMetrics(servers.db)),
        sdkUrl && orNothing(fetch(sdkUrl).then((response) => response.text())),
      ]);
      return c.body(parts.filter(Boolean).join(''), 200, { 'Content-Type': registry.contentType });
    });

  const { url } = await listen(app, { ...servers.settings, ...at, tls: undefined }).catch(({ cause }: Error) => {
    const advice = 'Check CADRE_METRICS_HOST, and give each process its own CADRE_METRICS_PORT.';
    const { code } = cause as NodeJS.ErrnoException;
    throw new Fault('unavailable', `Cannot serve metrics on ${at.host}, port ${at.port} (${code}). ${advice}`, {
      cause,
    });
  });
  console.error(`Metrics are at ${url}/metrics`);
  return {
    count,
    ready(role, sdkMetricsUrl) {
      waiting.delete(role);
      sdkUrl ??= sdkMetricsUrl;
    },
  };
}
