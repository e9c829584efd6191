import type { Span } from '../contract.js';
import type { Finding } from '../placeholders.js';
import { spansOf } from '../text/words.js';
import { UNITS } from '../words/business.js';
import { MONTHS } from '../words/grammar.js';
import { CURRENCIES } from '../words/lexicon.js';

const MONTH = `(?:${[...MONTHS].join('|')})`;
const YEAR = String.raw`(?:19|20)\d\d`;
const DAY = String.raw`(?:[12]\d|3[01]|0?[1-9])`;
const MONEY = `(?:[$€£¥₹]|\\b(?:USD|EUR|GBP|CAD|AUD|NZD|CHF|SEK|NOK|DKK|PLN|JPY|CNY|INR|BRL|MXN|ZAR|SGD|AED))`;
const AMOUNT = String.raw`(?:\d{1,3}(?:[,.'’ \u00a0\u202f]\d{3}){1,4}|\d{1,12})(?:[.,]\d{1,20})?`;

const FIGURE = new RegExp(
  String.raw`${MONEY} ?[-−(]?${AMOUNT}(?!\d)|\b${MONTH}\.? (?:${DAY}(?:st|nd|rd|th)?(?:,? ${YEAR})?|${YEAR})\b|` +
    String.raw`(?<![\w+]|\d[.,-])(?:${[
      String.raw`${YEAR}([-/.])[01]?\d\1${DAY}(?:T[\d:.]{2,16}(?:Z|[+-]\d\d:?\d\d)?)?`,
      String.raw`${DAY}([-/.])${DAY}\2(?:${YEAR})|${DAY}/${DAY}/\d\d`,
      String.raw`${DAY}(?:st|nd|rd|th)?[ /-]?(?:of )?${MONTH}(?:,?[ /-]?(?:${YEAR})|[/-]\d\d)?\b`,
      String.raw`${YEAR}[-/](?:${YEAR}|\d\d)(?! \d)`,
      String.raw`\d\d?:\d\d(?::\d\d)?`,
      String.raw`${AMOUNT} ?(?:%|${MONEY}(?! ?\d))`,
      String.raw`\d{1,3}(?:,\d{2,3}){1,5}(?:\.\d{1,20})?|\d{1,3}(?:[. '’\u00a0\u202f]\d{3}){1,4},\d\d?`,
      String.raw`[1-9]\d?(?:\.\d{3}){2}|\d{1,12}(?:\.\d{1,20}|,\d\d?)`,
    ].join('|')})(?![.:-]?\d)`,
  'gi',
);

/** Amounts, dates and times, which no rule may take for part of a phone number or an address. */
export function findFigures(text: string): Span[] {
  return spansOf(text, FIGURE);
}

const GROUP = String.raw`(?:\(\+?\d{1,5}\)[ .-]?\d{1,20}|\d{1,40})`;
const DIGITS = new RegExp(
  String.raw`(?<![A-Za-z\d])\+?${GROUP}(?:(?:[ .\u00a0/‐-–-]| ?(?=\()| - )${GROUP}){0,9}(?: ?(?:x|ext\.? ?)\d{1,6})?`,
  'g',
);
const MEASURES =
  /\b(?:revenue|cash|income|sales|profit|loss|costs?|budget|total|amount|balance|ebitda|value|spen[dt]|owe[sd]?|paid|payroll|burn|arr|mrr|receivables?|expenses|worth|forecast|target|tokens)\b[^\d\n]{0,24}$/i;
const CALLS =
  /\b(?:phone|tel|mobile|cell|fax|call|text|dial|whatsapp)\b\D{0,24}$|\b(?:number|card|account)(?: is|:)? #?$/i;

/** Seven to nine digits can be an amount that nobody formatted. Years and day ranges in a row can be more. */
function isQuantity(digits: string, before: string, after: string): boolean {
  if (/^[+(0]/.test(digits) || CALLS.test(before)) return false;
  if (/^(?:(?:19|20)\d\d\b\D{0,3})+$|^(?:\d\d?[-–/]\d{2,3}(?: |$))+$|^\d{1,6}00 ?[-–] ?\d{1,6}00$/.test(digits))
    return true;
  if (digits.replace(/\D/g, '').length > 9 && !/^\d{1,9}000$/.test(digits)) return false;
  const unit = /^ ?([a-z]+)/i.exec(after)?.[1] ?? '';
  return (
    digits.endsWith('000') || MEASURES.test(before) || CURRENCIES.has(unit) || (UNITS.has(unit) && unit.length > 2)
  );
}

/** Phone, card, account and licence numbers: whatever has seven digits or more and is no figure. */
export function findLongNumbers(text: string, figures: Span[]): Finding[] {
  const pieces = figures.map(
    ({ start, end }, at) => text.slice(figures[at - 1]?.end ?? 0, start) + '~'.repeat(end - start),
  );
  const rest = pieces.join('') + text.slice(figures.at(-1)?.end ?? 0);
  return [...rest.matchAll(DIGITS)].flatMap(({ 0: digits, index: start }): Finding[] => {
    const end = start + digits.length;
    const count = digits.replace(/\D/g, '').length;
    if (count < 6) return [];
    const before = text.slice(Math.max(0, start - 40), start);
    if (count === 6 ? !CALLS.test(before) : isQuantity(digits, before, text.slice(end, end + 12))) return [];
    const isPhone = /^[+(]/.test(digits) || (count <= 12 && /\D/.test(digits) && !/^\d{3}-\d\d-\d{4}$/.test(digits));
    return [{ start, end, label: isPhone ? 'PHONE' : 'ID' }];
  });
}
