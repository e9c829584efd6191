import { DateTime } from 'luxon';

/** `YYYY-MM-DD`. Such dates sort and compare as text. */
export type IsoDate = string;

/** `YYYY-MM`. */
export type Month = string;

/** Days from `from` to `to`, both included. */
export interface Span {
  from: IsoDate;
  to: IsoDate;
}

export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;

export const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export function addDays(date: IsoDate, days: number): IsoDate {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Negative when `to` is the earlier one. */
export function daysBetween(from: IsoDate, to: IsoDate): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function daysOf({ from, to }: Span): IsoDate[] {
  return Array.from({ length: Math.max(0, daysBetween(from, to) + 1) }, (_, index) => addDays(from, index));
}

export function within(date: IsoDate, { from, to }: Span): boolean {
  return from <= date && date <= to;
}

export function earlier(...dates: [IsoDate, ...IsoDate[]]): IsoDate {
  return dates.sort()[0];
}

export function later(...dates: [IsoDate, ...IsoDate[]]): IsoDate {
  return dates.sort().reverse()[0] as IsoDate;
}

export function weekdayOf(date: IsoDate): Weekday {
  return WEEKDAYS[(new Date(date).getUTCDay() + 6) % 7] as Weekday;
}

export function isWeekday(date: IsoDate): boolean {
  return new Date(date).getUTCDay() % 6 !== 0;
}

export function monthOf(date: IsoDate): Month {
  return date.slice(0, 7);
}

export function addMonths(month: Month, months: number): Month {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 7);
}

export function monthSpan(month: Month): Span {
  return { from: `${month}-01`, to: addDays(`${addMonths(month, 1)}-01`, -1) };
}

/** The date on the wall in a time zone at an instant. */
export function localDate(instant: Date, timeZone: string): IsoDate {
  return DateTime.fromJSDate(instant, { zone: timeZone }).toFormat('yyyy-MM-dd');
}

/** `December 15, 2026` */
export function formatDate(date: IsoDate): string {
  return DateTime.fromISO(date, { zone: 'utc', locale: 'en-US' }).toFormat('LLLL d, yyyy');
}

/** `December 2026` */
export function formatMonth(month: Month): string {
  return DateTime.fromISO(month, { zone: 'utc', locale: 'en-US' }).toFormat('LLLL yyyy');
}

export function monthsOf({ from, to }: Span): Month[] {
  const months: Month[] = [];
  for (let month = monthOf(from); month <= monthOf(to); month = addMonths(month, 1)) months.push(month);
  return months;
}

/** The same day of the month before, or that month's last. */
export function monthBefore(date: IsoDate): IsoDate {
  const month = addMonths(monthOf(date), -1);
  return earlier(month + date.slice(7), monthSpan(month).to);
}
