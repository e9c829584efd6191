import { type Client, ScheduleAlreadyRunning, ScheduleNotFoundError, type ScheduleOptions } from '@temporalio/client';

export type Schedule = Pick<ScheduleOptions, 'spec' | 'action' | 'policies'>;

/**
 * Creates a Schedule, or brings the one that is there up to date, and says whether it changed that one. An update resets
 * the time from which Temporal catches up, so `note`, which says the schedule in words, tells when none is needed.
 */
export async function putSchedule(
  temporal: Client,
  scheduleId: string,
  schedule: Schedule,
  note: string,
): Promise<boolean> {
  try {
    await temporal.schedule.create({ scheduleId, ...schedule, state: { note } });
    return false;
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
  }
  const handle = temporal.schedule.getHandle(scheduleId);
  if ((await handle.describe()).state.note === note) return false;
  await handle.update(({ state }) => ({ ...schedule, state: { ...state, note, paused: false } }));
  return true;
}

/** For the `catch` of a call about a Schedule that may not exist. */
export function ignoreNoSchedule(error: unknown): void {
  if (!(error instanceof ScheduleNotFoundError)) throw error;
}
