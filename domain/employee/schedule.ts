import { DateTime } from 'luxon';
import { addDays, daysOf, formatDate, type IsoDate, localDate, weekdayOf } from '../calendar.js';
import { Fault } from '../errors.js';
import type { Schedule } from './config.js';

const MOST_MISSED_DAYS = 45;

/** The schedule's time on each of its days, as near as the clock allows. */
function occurrences(
  { time, days }: Schedule,
  timeZone: string,
  from: IsoDate,
  daysAhead: number,
): [IsoDate, DateTime][] {
  return daysOf({ from, to: addDays(from, daysAhead) })
    .filter((date) => days.includes(weekdayOf(date)))
    .map((date) => [date, DateTime.fromISO(`${date}T${time}`, { zone: timeZone })]);
}

/**
 * Temporal skips a time that the clocks jump over, which would lose that day's run, so such a schedule is refused.
 * A time that comes twice is safe: the second firing finds the day's run and ends.
 */
export function checkSchedule(schedule: Schedule, timeZone: string, now: Date): void {
  const year = occurrences(schedule, timeZone, localDate(now, timeZone), 372);
  const [skipped] = year.find(([, instant]) => instant.toFormat('HH:mm') !== schedule.time) ?? [];
  if (!skipped) return;
  throw new Fault(
    'invalid',
    `${schedule.time} does not exist in ${timeZone} on ${formatDate(skipped)}, when the clocks go forward, so that day would have no run. Choose another time.`,
  );
}

export function nextRuns(schedule: Schedule, timeZone: string, now: Date, count: number): Date[] {
  return occurrences(schedule, timeZone, localDate(now, timeZone), 7 * count)
    .map(([, instant]) => instant.toJSDate())
    .filter((instant) => instant > now)
    .slice(0, count);
}

/** The runs that were due from `since` up to `now`, within the last `MOST_MISSED_DAYS` days, the oldest first. */
export function dueRuns(schedule: Schedule, timeZone: string, since: Date, now: Date): { date: IsoDate; at: Date }[] {
  return occurrences(schedule, timeZone, addDays(localDate(now, timeZone), -MOST_MISSED_DAYS), MOST_MISSED_DAYS)
    .map(([date, instant]) => ({ date, at: instant.toJSDate() }))
    .filter(({ at }) => since <= at && at <= now);
}
