import { Decimal } from 'decimal.js';
import { type IsoDate, isWeekday, type Span, WEEKDAYS, weekdayOf, within } from '../../calendar.js';
import type { Capacity, TimeOff } from '../../records.js';
import type { Dataset } from '../dataset.js';

export function employment({ start, end }: Capacity): Span {
  return { from: start ?? '0001-01-01', to: end ?? '9999-12-31' };
}

function hoursOn({ dailyHours, weeklyHours }: Capacity, day: IsoDate): Decimal {
  if (dailyHours) return new Decimal(dailyHours.split(' ')[WEEKDAYS.indexOf(weekdayOf(day))] ?? 0);
  return new Decimal(isWeekday(day) ? weeklyHours : 0).div(5);
}

/** Whether the person would work that day, time off aside. */
export function isScheduled(row: Capacity, day: IsoDate): boolean {
  return within(day, employment(row)) && (row.dailyHours ? hoursOn(row, day).gt(0) : isWeekday(day));
}

function covering(absences: TimeOff[], day: IsoDate): TimeOff[] {
  return absences.filter(({ first, last }) => first <= day && day <= last);
}

/** Absences that overlap, as leave over a holiday does, take no more than the day. */
export function hoursLeft(row: Capacity, day: IsoDate, absences: TimeOff[]): Decimal {
  const whole = hoursOn(row, day);
  const left = covering(absences, day).reduce((rest, { hours }) => rest.minus(hours ?? whole), whole);
  return Decimal.max(0, left);
}

export function isOff(row: Capacity, day: IsoDate, absences: TimeOff[]): boolean {
  return covering(absences, day).length > 0 && hoursLeft(row, day, absences).isZero();
}

/** A weekday on which not everybody has a public holiday. */
export function isWorkingDay({ records }: Dataset, day: IsoDate): boolean {
  const holidays = covering(records.time_off ?? [], day).filter(({ holiday }) => holiday);
  const away = new Set(holidays.map(({ person }) => person));
  const present = records.capacity?.some((row) => isScheduled(row, day) && !away.has(row.person));
  return isWeekday(day) && (away.size === 0 || present !== false);
}
