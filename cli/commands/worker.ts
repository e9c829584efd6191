import { createActivities } from '../../activities/index.js';
import { despiteOutages } from '../../api/orchestration/catch-up.js';
import { resumeOrganizations, resumeSchedules } from '../../api/orchestration/resume.js';
import { requireSearchAttributes, type Servers } from '../servers/open.js';
import { stopping } from '../servers/shutdown.js';
import { startWorker } from '../servers/worker.js';
import { openMonitor } from '../telemetry/monitor.js';

export async function worker(servers: Servers): Promise<never> {
  requireSearchAttributes(servers);
  const monitor = await openMonitor(servers, ['worker']);
  const { failed, sdkMetricsUrl } = await startWorker(servers, createActivities(servers));
  // It is taking work already, so an outage must no longer end it.
  const resume = (): Promise<void> => resumeOrganizations(servers).then(() => resumeSchedules(servers));
  await Promise.race([despiteOutages(servers, resume, stopping), failed]);
  monitor?.ready('worker', sdkMetricsUrl);
  console.log('The worker is running. Press Ctrl-C to stop it.');
  return failed;
}
