import { DateTime, Info } from 'luxon';
import { addDays, type IsoDate } from '../../../../domain/calendar.js';

export type DateOrder = 'month-first' | 'day-first';

const ENGLISH_MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
/** A spreadsheet saves a month's name in its own language, whatever the report's was. */
const LANGUAGES = ['de', 'fr', 'es', 'it', 'nl', 'pt', 'sv', 'da', 'nb'];
const CONTRACTED_MARCH = ['mrz', 'mrt'];
const WEEKDAY = /^(sun|mon|tue|wed|thu|fri|sat)[a-z]*\.?,? /;
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const TIME_OF_DAY =
  /(?:,? (?:at )?|t)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|gmt)?(?:[+-]\d\d:?(?:\d\d)?)?$/;

/** Twelve names for each language, one language after another. */
let otherMonths: string[] | undefined;

/** From 1, or 0 for a word that is no month. */
export function monthNumber(word: string): number {
  if (!/^\p{L}{3,}$/u.test(word)) return 0;
  const english = ENGLISH_MONTHS.findIndex((month) => month.startsWith(word)) + 1;
  if (english) return english;
  if (CONTRACTED_MARCH.includes(word)) return 3;
  otherMonths ??= LANGUAGES.flatMap((locale) => Info.months('long', { locale }).map((month) => month.toLowerCase()));
  if (!otherMonths.some((month) => month.startsWith(word))) return 0;
  const numbers = otherMonths.flatMap((month, index) => (month.startsWith(word) ? (index % 12) + 1 : []));
  // In French, "jui" begins two months.
  return new Set(numbers).size === 1 ? (numbers[0] ?? 0) : 0;
}

export function isoDate(year: string, month: number | string, day: number | string): IsoDate | null {
  if (year.length !== 2 && year.length !== 4) return null;
  const fullYear = Number(year) + (year.length === 4 ? 0 : Number(year) < 70 ? 2000 : 1900);
  if (fullYear < 1950 || fullYear > 2199) return null;
  return DateTime.utc(fullYear, Number(month), Number(day)).toISODate();
}

export function withoutTimeOfDay(text: string): string {
  return text.replace(TIME_OF_DAY, '');
}

/** What plain text means under each order, null where it is no date. One date alone where the order plays no part. */
export function readDate(text: string): IsoDate | Record<DateOrder, IsoDate | null> | null {
  const weekday = WEEKDAYS.indexOf(WEEKDAY.exec(text)?.[1] ?? '');
  const date = withoutTimeOfDay(text.replace(WEEKDAY, ''));
  const [, first, second, year] = /^(\d{1,2}) ?[/.-] ?(\d{1,2}) ?[/.-] ?(\d{4}|\d\d)\.?$/.exec(date) ?? [];
  if (!first || !second || !year) return readOrderless(date);
  const onWeekday = (day: IsoDate | null): IsoDate | null =>
    day && (weekday < 0 || new Date(day).getUTCDay() === weekday) ? day : null;
  return {
    'month-first': onWeekday(isoDate(year, first, second)),
    'day-first': onWeekday(isoDate(year, second, first)),
  };
}

function readOrderless(text: string): IsoDate | null {
  if (/^[2-7]\d{4}(?:[.,]\d+)?$/.test(text)) return addDays('1899-12-30', Number.parseInt(text, 10));
  // A padded month with a one-digit day is an ISO date that has lost its end.
  if (/^\d{4}-\d\d-\d$/.test(text)) return null;
  const digits = /^(\d{4})[/.-](\d{1,2})[/.-](\d{1,2})$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (digits) return isoDate(digits[1] ?? '', digits[2] ?? '', digits[3] ?? '');
  const words = text.replace(/(?<=\d)(st|nd|rd|th)\b/, '').split(/[ ,./-]+/);
  const month = words.map(monthNumber).find(Boolean);
  const [first, second] = words.filter((word) => /^\d+$/.test(word));
  if (words.length !== 3 || !month || !first || !second) return null;
  return first.length === 4 ? isoDate(first, month, second) : isoDate(second, month, first);
}
