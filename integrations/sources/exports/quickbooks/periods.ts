import { type IsoDate, monthOf, monthSpan, type Span } from '../../../../domain/calendar.js';
import type { CellReader } from '../cells/cell-reader.js';
import { required } from '../cells/column.js';
import { isoDate, monthNumber, readDate } from '../cells/dates.js';

/** One end of a period. It may leave out what the other end says: `July 1-27, 2025`. */
interface End {
  year?: string;
  month?: number;
  day?: string;
}

/** The days in plain text such as `january 2025`, `apr-26`, `jul 1 - jul 27 2025` or `january-july, 2025`. */
function readPeriod(text: string): Span | null {
  const month = readMonth(text);
  if (month) return monthSpan(monthOf(month));
  const [left, right, ...more] = text.split(/ ?- ?| to | through /).map(readEnd);
  if (!left || !right?.year || more.length > 0) return null;
  const from = isoDate(left.year ?? right.year, left.month ?? right.month ?? 0, left.day ?? 1);
  const to = isoDate(right.year, right.month ?? left.month ?? 0, right.day ?? 1);
  if (!from || !to || to < from || Boolean(left.day) !== Boolean(right.day)) return null;
  return { from, to: right.day ? to : monthSpan(monthOf(to)).to };
}

function readMonth(text: string): IsoDate | null {
  const [first = '', second = '', ...more] = text.split(/[ ,./'-]+/);
  if (more.length > 0) return null;
  if (monthNumber(first) && /^\d+$/.test(second)) return isoDate(second, monthNumber(first), 1);
  if (monthNumber(second) && /^\d+$/.test(first)) return isoDate(first, monthNumber(second), 1);
  if (/^\d{4} \d\d?$/.test(`${first} ${second}`)) return isoDate(first, second, 1);
  return /^\d\d? \d{4}$/.test(`${first} ${second}`) ? isoDate(second, first, 1) : null;
}

function readEnd(text: string): End | null {
  const end: End = {};
  for (const word of text.split(/[ ,.]+/).filter(Boolean)) {
    if (/^\d{4}$/.test(word)) end.year = word;
    else if (/^\d\d?$/.test(word) && !end.day) end.day = word;
    else if (monthNumber(word)) end.month = monthNumber(word);
    else return null;
  }
  return end;
}

/** The dates in plain text such as `as of july 27, 2025` or `01/01/2025 - 31/07/2025`, still to be settled. */
function datesIn(text: string): string[] {
  const parts = text.replace(/^as (of|at|on):? /, '').split(/ - | to | through |(?<=[/.]\d{4})-/);
  return parts.length <= 2 && parts.every((part) => /\D/.test(part) && readDate(part) !== null) ? parts : [];
}

export function namesDays(text: string): boolean {
  return readPeriod(text) !== null || datesIn(text).length > 0;
}

export function daysIn(text: string, line: number, cells: CellReader): Span | null {
  const period = readPeriod(text);
  if (period) return period;
  const [from, to] = datesIn(text).map((date) =>
    required(cells.date, { cells: [date], line }, { index: 0, title: 'the period' }),
  );
  return from ? { from, to: to ?? from } : null;
}
