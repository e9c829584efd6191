import type { IsoDate, Month } from '../../domain/calendar.js';

const DAY_STYLES = {
  full: { weekday: 'long', month: 'long', day: 'numeric', year: 'numeric' },
  medium: { month: 'short', day: 'numeric', year: 'numeric' },
  short: { month: 'short', day: 'numeric' },
} as const;

/** A calendar day is the same in every zone. */
export function formatDay(date: IsoDate, style: keyof typeof DAY_STYLES = 'medium'): string {
  return new Date(date).toLocaleDateString('en-US', { ...DAY_STYLES[style], timeZone: 'UTC' });
}

/** `December 2026`, or `Dec` */
export function formatMonth(month: Month, short = false): string {
  const style = short ? ({ month: 'short' } as const) : ({ month: 'long', year: 'numeric' } as const);
  return new Date(`${month}-01`).toLocaleDateString('en-US', { ...style, timeZone: 'UTC' });
}

/** `Dec 15, 2026, 7:00 AM` */
export function formatInstant(instant: string, timeZone: string): string {
  return new Date(instant).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short', timeZone });
}

export function todayIn(timeZone: string): IsoDate {
  return new Date().toLocaleDateString('sv', { timeZone }); // Swedish writes dates as YYYY-MM-DD.
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}
