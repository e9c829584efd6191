import { createActivities } from '../../activities/index.js';
import { resumeOrganizations, resumeSchedules } from '../../api/orchestration/resume.js';
import type { Servers } from '../servers/open.js';
import { startWorker } from '../servers/worker.js';
import { openMonitor } from '../telemetry/monitor.js';

export async function worker(servers: Servers): Promise<never> {
  const monitor = await openMonitor(servers, ['worker']);
  const { failed, sdkMetricsUrl } = await startWorker(servers, createActivities(servers));
  await Promise.race([resumeOrganizations(servers).then(() => resumeSchedules(servers)), failed]);
  monitor?.ready('worker', sdkMetricsUrl);
  console.log('The worker is running. Press Ctrl-C to stop it.');
  return failed;
}
