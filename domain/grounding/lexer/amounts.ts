import { CURRENCIES, CURRENCY_CODES, RARER_CURRENCY_CODES, UNITS } from '../words/units.js';
import { after, before, type Figure, type Item } from './items.js';
import { type Numeral, readNumeral } from './numerals.js';

export interface Reading {
  figure: Figure;
  /** The index after its last token. */
  next: number;
}

function currencyAt(items: Item[], index: number): [codes: string[], next: number] | undefined {
  const [item, following] = [items[index], items[index + 1]];
  if (!item) return undefined;
  const joined = following?.start === item.end ? CURRENCIES.get(item.text + following.text) : undefined;
  if (joined) return [joined, index + 2];
  const code = item.text.toUpperCase();
  if (CURRENCY_CODES.has(code) || RARER_CURRENCY_CODES.has(item.raw))
    return [[code], CURRENCIES.has(following?.text ?? '') ? index + 2 : index + 1];
  const codes = CURRENCIES.get(item.text) ?? (/^\p{Sc}$/u.test(item.text) ? [] : undefined);
  return codes && [codes, index + 1];
}

function signAt(items: Item[], index: number): Figure['sign'] {
  const [previous, item, following] = [items[index - 1], items[index], items[index + 1]];
  if (item?.text === '−' || item?.text === 'minus' || item?.text === 'negative') return 'minus';
  if (item?.end !== following?.start) return undefined;
  if (item?.text === '+') return 'plus';
  const isDash = previous?.end === item?.start && (previous?.kind === 'number' || previous?.text === '%');
  return item?.text === '-' && !isDash ? 'minus' : undefined;
}

function withUnit(items: Item[], figure: Figure, index: number): Reading {
  const words = after(items, index - 1);
  const phrase =
    /^(per cent|percentage points?|% points?|basis points?|(business|working|calendar|full|more|fewer) (day|hour|month)s?|to (1|one)|: 1) /.exec(
      words,
    )?.[1];
  if (phrase?.startsWith('basis') || UNITS.get(items[index]?.text ?? '') === 'basis') {
    return {
      figure: { ...figure, value: figure.value / 100, step: figure.step / 100, unit: 'points' },
      next: index + (phrase ? 2 : 1),
    };
  }
  if (phrase && !/^(more|fewer|to)/.test(phrase)) {
    const unit = phrase === 'per cent' ? 'percent' : phrase === ': 1' ? 'ratio' : UNITS.get(phrase.split(' ')[1] ?? '');
    return { figure: { ...figure, unit }, next: index + 2 };
  }
  const currency = items[index + 1]?.kind === 'number' ? undefined : currencyAt(items, index);
  if (currency) {
    const currencies = currency[0].filter((code) => figure.currencies?.includes(code) ?? true);
    return { figure: { ...figure, unit: 'money', currencies }, next: currency[1] };
  }
  const item = items[index];
  const isGlued = item?.kind === 'word' && item.start === items[index - 1]?.end;
  const unit = UNITS.get(item?.text ?? '') ?? (isGlued ? item.text : undefined);
  return unit ? { figure: { ...figure, unit }, next: index + 1 } : { figure, next: index };
}

/** The "a" of "almost a year" and "there was an incident", but not of "a year ago" or "$5 a month". */
function articleAsOne(items: Item[], index: number): Numeral | undefined {
  const isOneThing =
    /^an?$/.test(items[index]?.text ?? '') &&
    /^@metric (\. )?$/.test(after(items, index)) &&
    / there (is|was)$/.test(before(items, index));
  if (isOneThing) return { value: 1, step: 1, form: 'words', next: index + 1 };
  if (
    items[index]?.text !== 'a' ||
    !/^(day|week|month|year|(percentage |full )?point) (?!ago|earlier|before|later)/.test(after(items, index))
  )
    return undefined;
  const isAmount =
    / (than|over|under|about|around|roughly|nearly|almost|is|by|only|just|have|has|up|down|fell|rose|grew|\S+ed)$/.test(
      before(items, index),
    );
  return isAmount ? { value: 1, step: 0.2, form: 'words', next: index + 1 } : undefined;
}

/** Sign, currency, number, scale and unit. */
export function readAmount(items: Item[], start: number): Reading | undefined {
  let sign = signAt(items, start);
  let index = sign ? start + 1 : start;
  const currency = currencyAt(items, index);
  if (currency) index = currency[1];
  const isBracketed =
    currency &&
    items[index]?.text === '(' &&
    items[index + 2]?.text === ')' &&
    items[index]?.start === items[index - 1]?.end;
  if (currency && (isBracketed || signAt(items, index) === 'minus')) [sign, index] = ['minus', index + 1];
  const numeral =
    readNumeral((at) => items[at]?.text ?? '', index, items[index]?.kind === 'number') ?? articleAsOne(items, index);
  if (!numeral) return undefined;

  const { value, step, form } = numeral;
  const figure: Figure = { value: sign === 'minus' ? -value : value, step, form, sign };
  if (currency) Object.assign(figure, { unit: 'money', currencies: currency[0] });
  let next = numeral.next + (isBracketed ? 1 : 0);
  if (form === 'multiple') return { figure, next };
  if (items[next]?.text === '+' && items[next]?.start === items[next - 1]?.end)
    [figure.hedge, next] = ['at least', next + 1];
  if (form !== 'fraction') return withUnit(items, figure, next);
  const ofUnit = /^(of )?an? (\S+) /.exec(after(items, next - 1));
  if (ofUnit && UNITS.has(ofUnit[2] ?? ''))
    return withUnit(items, { ...figure, step: 0.2 }, next + (ofUnit[1] ? 2 : 1));
  return { figure: { ...figure, value: figure.value * 100, step: 4, unit: 'percent' }, next };
}
