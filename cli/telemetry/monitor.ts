import type { ReportSpan } from '../../domain/trace.js';
import type { Servers } from '../servers/open.js';

export type Role = 'api' | 'worker';

export interface Monitor {
  /** Counts a span of another process: the worker of `cadre start`. This process's own are counted already. */
  count: ReportSpan;
  /** `/health` fails until each role is ready. A worker says where Temporal's own metrics are. */
  ready(role: Role, sdkMetricsUrl?: string): void;
}

/** Open it before what it watches, so that it closes last. Without CADRE_METRICS_PORT nothing is loaded. */
export async function openMonitor(servers: Servers, roles: Role[]): Promise<Monitor | undefined> {
  const { monitor } = servers.settings;
  return monitor && (await import('./monitor-server.js')).serveMonitor(servers, roles, monitor);
}
