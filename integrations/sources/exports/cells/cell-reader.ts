import type { IsoDate } from '../../../../domain/calendar.js';
import { EXPORT_LIMITS } from '../limits.js';
import type { Cell, Table } from '../tables/table.js';
import { columnReader, type Read } from './column.js';
import { readCurrency } from './currencies.js';
import { type DateOrder, readDate, withoutTimeOfDay } from './dates.js';
import { choose, type Doubt } from './doubt.js';
import { type DecimalMark, readClock, readNumber } from './numbers.js';
import { cleanText, plainText, quote } from './text.js';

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

/** What is known of a table before its values are read. */
interface Context {
  delimiter: Table['delimiter'];
  decimalMark: DecimalMark | null | undefined;
}

type Parse<Value> = (cell: Cell, where: () => string) => Value | null | undefined;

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

const PER_HOUR = { hours: 1, minutes: 60, seconds: 3600 };
const UNITS = { hours: /^(h|hrs?|hours?)?$/, minutes: /^(m|mins?|minutes?)?$/, seconds: /^(s|secs?|seconds?)?$/ };

export function cellReader(attempt: Attempt, { delimiter, decimalMark }: Context): CellReader {
  const commaGroupsMoney = delimiter === ',' && !decimalMark;
  const pointGroupsMoney = delimiter === ';' && !decimalMark;
  const reader = <Value>(expected: string, parse: Parse<Value>): Read<Value> =>
    columnReader<Value>(expected, (cell, line) => {
      attempt.line = line;
      return parse(cell, () => `${quote(cell)} in row ${line}`);
    });
  const number = (cell: Cell, where: () => string): { value: number; unit: string } | undefined => {
    if (typeof cell === 'number') return { value: cell, unit: '' };
    const written = readNumber(plainText(cell));
    const value = written && choose(attempt.numbers, written.values, where);
    return written && value !== null ? { value, unit: written.unit } : undefined;
  };
  const duration = (unit: TimeUnit): Read<number> =>
    reader('a plausible duration', (cell, where) => {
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
    money: reader('a plausible amount of money', (cell, where) => {
      const read = number(cell, where);
      const currency = read && readCurrency(read.unit);
      if (!read || currency === undefined || !(Math.abs(read.value) < EXPORT_LIMITS.amount)) return undefined;
      // Money has no third decimal, so where commas part the cells or a dollar sign leads, 84,500 is thousands.
      const grouped = /,\d{3}(?!\d)/.test(String(cell)) && (commaGroupsMoney || currency === '$');
      if (grouped && attempt.numbers.way === 'comma') attempt.oddities += 1;
      // Semicolons part the cells where a point groups thousands, and nobody pads 84.5 to 84.500.
      const padded = /\.\d\d0(?!\d)/.test(String(cell)) && pointGroupsMoney;
      if (padded && attempt.numbers.way === 'point') attempt.oddities += 1;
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
