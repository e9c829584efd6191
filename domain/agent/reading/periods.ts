import { DateTime } from 'luxon';
import { addDays, addMonths, type IsoDate, type Month, monthOf, WEEKDAYS, weekdayOf } from '../../calendar.js';
import { NUMBER, numberOf, take, type Word } from './words.js';

/** `words` are the question's own, and `from` is the day that a change over the period is counted from. */
export type Period = {
  words: string;
  from?: IsoDate;
} /** An analysis up to `slack` days earlier may speak for it. */ & (
  | { type: 'day'; date: IsoDate; slack: number }
  | { type: 'month'; month: Month }
  /** It reaches up to today, as "this week" and "the last 28 days" do. */
  | { type: 'recent' }
  | { type: 'future' | 'other' }
);

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const MONTH = `${MONTHS.join('|')}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec`;
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?';
const YEAR = '(?: (20\\d\\d))?';

function back(today: IsoDate, count: number, unit: string | undefined): IsoDate {
  return DateTime.fromISO(today, { zone: 'utc' })
    .minus({ [`${unit}s`]: count })
    .toFormat('yyyy-MM-dd');
}

/** Without a year, the latest that has begun. */
function monthNamed(today: IsoDate, name = '', year?: string): Month {
  const number = `${MONTHS.findIndex((month) => month.startsWith(name)) + 1}`.padStart(2, '0');
  const month = `${year ?? today.slice(0, 4)}-${number}`;
  return year || month <= monthOf(today) ? month : addMonths(month, -12);
}

type Found = Period extends infer Each ? (Each extends Period ? Omit<Each, 'words'> : never) : never;

function day(today: IsoDate, date: IsoDate, slack = 0): Found {
  if (!DateTime.fromISO(date).isValid) return { type: 'other' };
  return date > today ? { type: 'future' } : { type: 'day', date, slack, from: date };
}

function month(today: IsoDate, named: Month): Found {
  if (named >= monthOf(today))
    return named > monthOf(today) ? { type: 'future' } : { type: 'recent', from: `${named}-01` };
  return { type: 'month', month: named, from: addDays(`${addMonths(named, 1)}-01`, -1) };
}

const dated = (today: IsoDate, name?: string, date = '', year?: string): Found =>
  day(today, `${monthNamed(today, name, year)}-${date.padStart(2, '0')}`);

const PATTERNS: [string, (today: IsoDate, groups: (string | undefined)[]) => Found][] = [
  [
    `tomorrow|next (?:(?:${NUMBER}) )?(?:day|week|month|quarter|year|${MONTH})s?|in (?:a|${NUMBER}) (?:day|week|month|year)s?|(?:by |at )?(?:the )?(?:end of (?:the |this )?(?:month|quarter|year)|(?:month|quarter|year) end)|by (?:${MONTH})`,
    () => ({ type: 'future' }),
  ],
  ['(20\\d\\d) (\\d\\d) (\\d\\d)', (today, parts) => day(today, parts.join('-'))],
  [`(${MONTH}) ${DAY}${YEAR}`, (today, [name, date, year]) => dated(today, name, date, year)],
  [`${DAY} (?:of )?(${MONTH})${YEAR}`, (today, [date, name, year]) => dated(today, name, date, year)],
  [
    `(a|${NUMBER}) (day|week|month|year)s? (?:ago|earlier|back)`,
    (today, [count, unit]) => day(today, back(today, numberOf(count), unit), unit === 'day' ? 0 : 6),
  ],
  [
    `(?:last|past) (${NUMBER}) (day|week|month)s|past (week|month)`,
    (today, [count, unit, one]) => ({ type: 'recent', from: back(today, numberOf(count), unit ?? one) }),
  ],
  ['yesterday', (today) => day(today, addDays(today, -1))],
  ['(?:last|previous) week', (today) => day(today, addDays(today, -7), 6)],
  ['(?:last|previous) month', (today) => month(today, addMonths(monthOf(today), -1))],
  ['this week', (today) => ({ type: 'recent', from: addDays(today, -1 - WEEKDAYS.indexOf(weekdayOf(today))) })],
  ['this month|month to date|mtd', (today) => month(today, monthOf(today))],
  [
    `(?:last )?(${WEEKDAYS.join('|')})`,
    (today, [name]) => {
      const apart = WEEKDAYS.indexOf(weekdayOf(today)) - WEEKDAYS.indexOf(name as (typeof WEEKDAYS)[number]);
      return day(today, addDays(today, -((apart + 6) % 7) - 1));
    },
  ],
  [
    `(?<=(?:^| )(?:in|since|during|of|last) )(${MONTH})${YEAR}`,
    (today, [name, year]) => month(today, monthNamed(today, name, year)),
  ],
  [`(${MONTH}) (20\\d\\d)`, (today, [name, year]) => month(today, monthNamed(today, name, year))],
  [
    '(?:this|last|past|previous) (?:quarter|year)|year to date|ytd|q[1-4](?: 20\\d\\d)?|20\\d\\d',
    () => ({ type: 'other' }),
  ],
];

/** Read after the names, since a person may be called April. */
const BARE_MONTH: typeof PATTERNS = [
  [`(${MONTHS.filter((name) => name !== 'may').join('|')})`, (today, [name]) => month(today, monthNamed(today, name))],
];

export function takePeriods(text: string, words: Word[], today: IsoDate, bare = false): Period[] {
  function next([pattern, read]: (typeof PATTERNS)[number]): Period[] {
    const taken = take(words, new RegExp(pattern));
    if (!taken) return [];
    const own = text.slice(taken.words[0]?.start, taken.words.at(-1)?.end);
    return [{ ...read(today, taken.groups), words: own }, ...next([pattern, read])];
  }
  return (bare ? BARE_MONTH : PATTERNS).flatMap(next);
}
