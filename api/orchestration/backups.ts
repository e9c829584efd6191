import { ignoreNoSchedule, putSchedule, type Schedule } from '../../integrations/temporal-schedules.js';
import type { Settings } from '../../settings.js';
import { WORKFLOW_SUMMARIES } from '../../workflows/summaries.js';
import type { Workflows } from './analyses.js';

export function backupScheduleId(taskQueue: string): string {
  return `backup/${taskQueue}`;
}

/** Makes the deployment's Schedule of backups say what this worker's settings say. */
export async function scheduleBackups(
  { temporal, taskQueue }: Workflows,
  { time }: Settings['backups'],
): Promise<void> {
  const scheduleId = backupScheduleId(taskQueue);
  if (!time) return temporal.schedule.getHandle(scheduleId).delete().catch(ignoreNoSchedule);
  const [hour, minute] = time.split(':').map(Number);
  const schedule: Schedule = {
    spec: { calendars: [{ hour, minute }] },
    // A machine that was off at that time takes one when it is back.
    policies: { overlap: 'SKIP', catchupWindow: '23 hours' },
    action: {
      type: 'startWorkflow',
      workflowType: 'backup',
      workflowId: scheduleId,
      taskQueue,
      staticSummary: WORKFLOW_SUMMARIES.backup,
    },
  };
  await putSchedule(temporal, scheduleId, schedule, `${time} UTC`);
}
