import { SCALES } from '../words/units.js';
import { wordSet } from '../words/word-set.js';

/** A number as written, before its sign and unit. Unreadable ones are NaN, which matches no fact. */
export interface Numeral {
  value: number;
  /** The last place shown: 0.1 for "2.7", 1000 for "412K". */
  step: number;
  form: 'digits' | 'scaled' | 'words' | 'fraction' | 'multiple';
  /** The index after its last token. */
  next: number;
}

type TextAt = (index: number) => string;

const SMALL = [
  ...wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`),
];
const TENS = [...wordSet('twenty thirty forty fifty sixty seventy eighty ninety')];
const CARDINALS = new Map([
  ...SMALL.map((word, index): [string, number] => [word, index]),
  ...TENS.map((word, index): [string, number] => [word, 20 + index * 10]),
]);
const PARTS = new Map(
  Object.entries({ half: 2, third: 3, quarter: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10 }),
);
const MULTIPLES = new Map(
  Object.entries({
    twice: 2,
    double: 2,
    doubled: 2,
    doubles: 2,
    doubling: 2,
    twofold: 2,
    triple: 3,
    tripled: 3,
    tripling: 3,
    trebled: 3,
    thrice: 3,
    threefold: 3,
    quadruple: 4,
    quadrupled: 4,
    fourfold: 4,
    fivefold: 5,
    tenfold: 10,
    halved: 0.5,
    halving: 0.5,
  }),
);
const VAGUE = wordSet('dozens hundreds thousands millions billions');

function digits(text: string, next: number): Numeral {
  let plain = 'unreadable';
  if (/^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?$/.test(text)) plain = text.replaceAll(',', '');
  else if (/^\d+,\d\d?$|^\d{1,3}(\.\d{3})+(,\d+)?$/.test(text)) plain = text.replaceAll('.', '').replace(',', '.');
  return { value: Number(plain), step: 10 ** -(plain.split('.')[1]?.length ?? 0), form: 'digits', next };
}

function belowHundred(at: TextAt, index: number): [value: number, next: number] | undefined {
  const first = CARDINALS.get(at(index));
  if (first === undefined) return undefined;
  const second = CARDINALS.get(at(index + 1)) ?? 0;
  return first >= 20 && second > 0 && second < 10 ? [first + second, index + 2] : [first, index + 1];
}

function cardinal(at: TextAt, index: number): Numeral | undefined {
  const article =
    at(index) === 'a' && at(index + 1).length > 4 && SCALES.has(at(index + 1)) && at(index + 1) !== 'grand';
  const first = article ? ([1, index + 1] as const) : belowHundred(at, index);
  if (!first) return undefined;
  let [value, next] = first;
  let step = 1;
  if (at(next) === 'hundred') {
    const rest = belowHundred(at, at(next + 1) === 'and' ? next + 2 : next + 1);
    [value, next] = [value * 100 + (rest?.[0] ?? 0), rest?.[1] ?? next + 1];
  }
  if (at(next) === 'point' && CARDINALS.has(at(next + 1))) {
    for (next++; CARDINALS.has(at(next)); next++) {
      step /= 10;
      value += (CARDINALS.get(at(next)) ?? 0) * step;
    }
  }
  return { value, step, form: 'words', next };
}

function fraction(at: TextAt, index: number): Numeral | undefined {
  const made = (value: number, next: number): Numeral => ({ value, step: 0.02, form: 'fraction', next });
  if (at(index) === 'half') return /^(first|second|other)$/.test(at(index - 1)) ? undefined : made(0.5, index + 1);
  const count = at(index) === 'a' ? 1 : (CARDINALS.get(at(index)) ?? Number(at(index) || Number.NaN));
  if (!Number.isInteger(count)) return undefined;
  if (at(index + 1) === '/' && count < Number(at(index + 2)) && Number(at(index + 2)) <= 10) {
    return made(count / Number(at(index + 2)), index + 3);
  }
  const outOf = at(index + 1) === 'in' ? CARDINALS.get(at(index + 2)) : undefined;
  if (outOf && count < outOf && outOf <= 10) return made(count / outOf, index + 3);
  const parts = PARTS.get(at(index + 1).replace(/s$/, ''));
  const isPeriod = /^(ago|earlier|before|later)$/.test(at(index + 2)) || /^(last|past|next)$/.test(at(index - 1));
  return parts && !isPeriod ? made(count / parts, index + 2) : undefined;
}

function scaled(at: TextAt, numeral: Numeral, depth: number): Numeral {
  let next = numeral.next;
  if (numeral.form === 'fraction' && at(next) === 'of') next++;
  if (numeral.form === 'fraction' && at(next) === 'a') next++;
  const scale = SCALES.get(at(next));
  if (!scale) return numeral;
  const rest = numeral.form === 'words' && depth < 4 ? cardinal(at, next + 1) : undefined;
  const tail = rest && scaled(at, rest, depth + 1);
  if (tail && tail.value < scale) return { ...tail, value: numeral.value * scale + tail.value };
  return {
    value: numeral.value * scale,
    step: scale === 12 ? 1 : numeral.step * scale,
    form: 'scaled',
    next: next + 1,
  };
}

/** The number that starts at a token, in digits or words. */
export function readNumeral(at: TextAt, index: number, isDigits: boolean): Numeral | undefined {
  const multiple = at(index) === 'half' && at(index + 1) === 'as' ? 0.5 : MULTIPLES.get(at(index));
  if (multiple && !/^(check|count|entr|book)/.test(at(index + 1))) {
    return { value: multiple, step: multiple / 10, form: 'multiple', next: index + 1 };
  }
  if (VAGUE.has(at(index))) return { value: Number.NaN, step: 1, form: 'words', next: index + 1 };
  const numeral = fraction(at, index) ?? (isDigits ? digits(at(index), index + 1) : cardinal(at, index));
  if (!numeral) return undefined;
  const joined = at(numeral.next) === 'and' && at(numeral.next + 1) === 'a';
  const part = joined || at(numeral.next + 1) === '/' ? fraction(at, numeral.next + Number(joined)) : undefined;
  return scaled(at, part ? { ...numeral, value: numeral.value + part.value, step: 0.25, next: part.next } : numeral, 0);
}
