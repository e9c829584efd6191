import { ScheduleAlreadyRunning, ScheduleNotFoundError, type ScheduleOptions } from '@temporalio/client';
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
  const handle = temporal.schedule.getHandle(scheduleId);
  if (!time) {
    return handle.delete().catch((error: unknown) => {
      if (!(error instanceof ScheduleNotFoundError)) throw error;
    });
  }
  const [hour, minute] = time.split(':').map(Number);
  const schedule: Pick<ScheduleOptions, 'spec' | 'action' | 'policies'> = {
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
  const note = `${time} UTC`;
  try {
    await temporal.schedule.create({ scheduleId, ...schedule, state: { note } });
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    if ((await handle.describe()).state.note !== note) await handle.update(() => ({ ...schedule, state: { note } }));
  }
}
