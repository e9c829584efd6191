export type DecimalMark = 'point' | 'comma';

export interface WrittenNumber {
  /** Its value under each decimal mark; null where it is no number under that mark. */
  values: Record<DecimalMark, number | null>;
  /** The currency or unit written beside it, in lower case. */
  unit: string;
}

const WRITTEN =
  /^([+-]?) ?([\p{L}\p{Sc}]*) ?([+-]?) ?([\d.,' ’]*\d[.,]?(?:e[+-]?\d+)?) ?(-?) ?([\p{L}\p{Sc}]*) ?(-?)$/u;
/** Whole digits, plain or in groups of three, or in India's groups of two, and then the decimals. */
const UNDER: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,' ’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(e[+-]?\d+)?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.' ’]\d{3})+)(?:,(\d+))?(e[+-]?\d+)?$/,
};

/** Reads plain text such as `1,201.00`, `-$89.50`, `(1.234,5 €)` or `12-`. */
export function readNumber(text: string): WrittenNumber | null {
  // Accounting formats show zero as a dash.
  if (/^\p{Sc}? ?- ?\p{Sc}?$/u.test(text)) return { values: { point: 0, comma: 0 }, unit: '' };
  const match = WRITTEN.exec(text.replace(/^([^(\d]*)\((.*)\)([^)\d]*)$/, '$1-$2$3').replace(/^'/, ''));
  if (!match) return null;
  const [, lead, prefix, inner, digits = '', trail, suffix, last] = match;
  const sign = `${lead}${inner}${trail}${last}`;
  if (sign.length > 1 || (prefix && suffix)) return null;
  const under = (mark: DecimalMark): number | null => {
    const [, whole, decimals = '0', exponent = ''] = UNDER[mark].exec(digits) ?? [];
    if (whole === undefined) return null;
    return Number(`${sign}${whole.replace(/\D/g, '')}.${decimals}${exponent}`) || 0;
  };
  return { values: { point: under('point'), comma: under('comma') }, unit: prefix || suffix || '' };
}

/** The hours in plain text such as `1:30`, `01:00:01` or `1h 30m`; null for anything else, a plain number included. */
export function readClock(text: string): number | null {
  const match =
    /^(-?)(\d+):([0-5]\d)(?::([0-5]\d))?(?: ?h)?$/.exec(text) ??
    /^(-?)(?:(\d+) ?h )?(\d+) ?m(?:in)?(?: (\d+) ?s)?$/.exec(text);
  if (!match) return null;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = match;
  return ((Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 3600) * (sign ? -1 : 1) || 0;
}
