import { DateTime } from 'luxon';
import Papa from 'papaparse';
import type { IsoDate } from '../../../../domain/calendar.js';

export type Row = string[];

const AMOUNT = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, signDisplay: 'negative' });

export function csv(rows: Row[]): string {
  return `${Papa.unparse(rows)}\r\n`;
}

/** `1,201.00` */
export function amount(cents: number): string {
  return AMOUNT.format(cents / 100);
}

/** `-$2,916.00` */
export function dollars(cents: number): string {
  return `${cents < 0 ? '-' : ''}$${amount(Math.abs(cents))}`;
}

/** A date in one of Luxon's formats. */
export function spell(date: IsoDate, format: string): string {
  return DateTime.fromMillis(Date.parse(date), { zone: 'utc', locale: 'en-US' }).toFormat(format);
}
