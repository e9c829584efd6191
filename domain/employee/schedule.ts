import { DateTime } from 'luxon';
import { addDays, daysOf, formatDate, type IsoDate, localDate } from '../calendar.js';
import { Fault } from '../errors.js';
import { type Schedule, WEEKDAYS } from './config.js';

/** The schedule's time on each of its days, as near as the clock allows. */
function occurrences(
  { time, days }: Schedule,
  timeZone: string,
  from: IsoDate,
  daysAhead: number,
): [IsoDate, DateTime][] {
  return daysOf({ from, to: addDays(from, daysAhead) })
    .filter((date) => days.some((day) => (WEEKDAYS.indexOf(day) + 1) % 7 === new Date(date).getUTCDay()))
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
