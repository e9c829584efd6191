import { addDays, addMonths, type IsoDate, type Month, monthOf, monthSpan, type Span } from '../calendar.js';

export type Window =
  | { type: 'days'; length: number }
  | { type: 'months' | 'months_start' | 'months_end'; length: number }
  | { type: 'latest' | 'budget_period' | 'none'; length?: undefined };

export const WINDOW_SPELLINGS: Record<Window['type'], string> = {
  days: '"last N days"',
  months: '"last N closed months"',
  months_start: '"start of last N closed months"',
  months_end: '"end of last N closed months"',
  latest: '"latest"',
  budget_period: '"budget period"',
  none: 'no window',
};

export function parseWindow(text: string | undefined): Window | null {
  if (text === undefined) return { type: 'none' };
  if (text === 'latest') return { type: 'latest' };
  if (text === 'budget period') return { type: 'budget_period' };

  const [, days] = /^last ([1-9]\d{0,2}) days?$/.exec(text) ?? [];
  if (days) return { type: 'days', length: Number(days) };

  const [, edge, months] = /^(?:(start|end) of )?last ([1-9]\d?) closed months?$/.exec(text) ?? [];
  if (!months) return null;
  return { type: edge === 'start' ? 'months_start' : edge === 'end' ? 'months_end' : 'months', length: Number(months) };
}

/** The latest calendar month that ended before a date. */
export function lastClosedMonth(date: IsoDate): Month {
  return addMonths(monthOf(date), -1);
}

/** A window as dates. Those with no length reach up to the day before the run. */
export interface Period extends Span {
  type: Window['type'];
}

export function periodOf(window: Window, date: IsoDate, lastMonth: Month): Period {
  const yesterday = addDays(date, -1);
  if (window.length === undefined) return { type: window.type, from: '0001-01-01', to: yesterday };
  if (window.type === 'days') return { type: window.type, from: addDays(date, -window.length), to: yesterday };
  const first = addMonths(lastMonth, 1 - window.length);
  return { type: window.type, from: monthSpan(first).from, to: monthSpan(lastMonth).to };
}
