import type { IsoDate } from '../../../../domain/calendar.js';
import { EXPORT_LIMITS } from '../limits.js';
import { refuseRow, SAVE_AS_UTF8 } from '../refusal.js';
import { type Cell, type Row, UNCALCULATED } from '../tables/table.js';
import { readCurrency } from './currencies.js';
import { type DateOrder, readDate, withoutTimeOfDay } from './dates.js';
import { choose, type Doubt } from './doubt.js';
import { type DecimalMark, readClock, readNumber } from './numbers.js';
import { cleanText, plainText, quote } from './text.js';

export interface Column {
  index: number;
  title: string;
}

export interface Money {
  amount: number;
  currency: string | null;
}

/** One attempt to read a table, under one guess at its conventions. */
export interface Attempt {
  dates: Doubt<DateOrder>;
  numbers: Doubt<DecimalMark>;
  /** Values that are possible under this guess but unlikely, such as an invoice due before its date. */
  oddities: number;
  /** How far it got. */
  line: number;
}

/** Null for an empty cell or a missing column. A cell that holds something else refuses the table. */
export type Read<Value> = (row: Row, column: Column | undefined) => Value | null;

export type TimeUnit = 'hours' | 'minutes' | 'seconds';

export interface CellReader extends Record<TimeUnit, Read<number>> {
  text: Read<string>;
  /** Text that identifies something, and so must be intact. */
  name: Read<string>;
  date: Read<IsoDate>;
  money: Read<Money>;
  currency: Read<string>;
  yesNo: Read<boolean>;
  noteOddity(): void;
}

const CACHE_SIZE = 100_000;
const PER_HOUR = { hours: 1, minutes: 60, seconds: 3600 };
const UNITS = { hours: /^(h|hrs?|hours?)?$/, minutes: /^(m|mins?|minutes?)?$/, seconds: /^(s|secs?|seconds?)?$/ };

export function cellReader(attempt: Attempt, commaGroupsMoney: boolean): CellReader {
  /** Exports repeat their values, so each is parsed once, and equal names share one string. */
  const reader = <Value>(
    expected: string,
    parse: (cell: Cell, where: () => string) => Value | null | undefined,
  ): Read<Value> => {
    const cache = new Map<Cell, Value | null>();
    return (row, column) => {
      const cell = column && row.cells[column.index];
      if (!column || cell === undefined || cell === '') return null;
      const known = cache.get(cell);
      if (known !== undefined) return known;
      attempt.line = row.line;
      const value = cleanText(cell) === '' ? null : parse(cell, () => `${quote(cell)} in row ${row.line}`);
      if (value === undefined) refuseCell(row, column, expected);
      if (cache.size < CACHE_SIZE) cache.set(cell, value);
      return value;
    };
  };
  const number = (cell: Cell, where: () => string): { value: number; unit: string } | undefined => {
    if (typeof cell === 'number') return { value: cell, unit: '' };
    const written = readNumber(plainText(cell));
    const value = written && choose(attempt.numbers, written.values, where);
    return written && value !== null ? { value, unit: written.unit } : undefined;
  };
  const duration = (unit: TimeUnit): Read<number> =>
    reader(`a duration of up to ${EXPORT_LIMITS.entryHours} hours`, (cell, where) => {
      const clock = readClock(plainText(cell));
      const plain = clock === null ? number(cell, where) : undefined;
      const hours = plain && UNITS[unit].test(plain.unit) ? plain.value / PER_HOUR[unit] : clock;
      return hours !== null && Math.abs(hours) <= EXPORT_LIMITS.entryHours ? hours : undefined;
    });
  return {
    text: reader('text', cleanText),
    name: reader('a name', (cell) =>
      /\ufffd|^#(UNCALCULATED|N\/A|[A-Z/0]+[!?])$/.test(String(cell)) ? undefined : cleanText(cell),
    ),
    date: reader('a date', (cell, where) => {
      const meanings = readDate(withoutTimeOfDay(plainText(cell)));
      return (
        (meanings && typeof meanings === 'object' ? choose(attempt.dates, meanings, where) : meanings) ?? undefined
      );
    }),
    money: reader('an amount of money under a trillion', (cell, where) => {
      const read = number(cell, where);
      const currency = read && readCurrency(read.unit);
      if (!read || currency === undefined || !(Math.abs(read.value) < EXPORT_LIMITS.amount)) return undefined;
      // Money has no third decimal, so where commas part the cells or a dollar sign leads, 84,500 is thousands.
      const grouped = /,\d{3}(?!\d)/.test(String(cell)) && (commaGroupsMoney || currency === '$');
      if (grouped && attempt.numbers.way === 'comma') attempt.oddities += 1;
      return { amount: read.value, currency };
    }),
    hours: duration('hours'),
    minutes: duration('minutes'),
    seconds: duration('seconds'),
    currency: reader('a currency code, such as USD', (cell) => readCurrency(plainText(cell))),
    yesNo: reader('Yes or No', (cell) => readYesNo(plainText(cell))),
    noteOddity: () => {
      attempt.oddities += 1;
    },
  };
}

function readYesNo(text: string): boolean | undefined {
  if (/^(yes|y|true|t|1|x|✓|✔|billable|ja|oui|s[ií]|wahr|vrai)$/.test(text)) return true;
  return /^(no|n|false|f|0|(non|not|un)[ -]?billable|nein|nee|non|falsch|faux)$/.test(text) ? false : undefined;
}

function refuseCell(row: Row, column: Column, expected: string): never {
  const cell = row.cells[column.index];
  if (cell === UNCALCULATED) {
    refuseRow(
      row.line,
      `${column.title} holds a formula with no saved result. Open the file in a spreadsheet and save it.`,
    );
  }
  if (String(cell).includes('\ufffd')) {
    refuseRow(
      row.line,
      `${quote(cell)} has characters that were lost, as the file's encoding is not UTF-8. ${SAVE_AS_UTF8}`,
    );
  }
  const fix = row.unterminated
    ? 'The file may be cut short: export it again.'
    : 'Correct it, or export the file again.';
  refuseRow(row.line, `${quote(cell)} under ${column.title} is not ${expected}. ${fix}`);
}

/** For a cell that must not be empty. */
export function required<Value>(read: Read<Value>, row: Row, column: Column | undefined): Value {
  return read(row, column) ?? refuseRow(row.line, `${column?.title} is empty. Fill it in, or remove the row.`);
}
