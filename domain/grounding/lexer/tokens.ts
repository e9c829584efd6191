import { CURRENCY_CODES } from '../words/units.js';

export interface Token {
  /** A `reference` holds digits but claims nothing: a date, a time, an issue key, a file or an address. */
  kind: 'word' | 'number' | 'mark' | 'reference';
  /** In lower case. */
  text: string;
  raw: string;
  start: number;
  end: number;
}

const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b';
const DAY = '(?:[12]\\d|3[01]|0?[1-9])(?:st|nd|rd|th)?';
const YEAR = '(?:19|20)\\d\\d';
const NO_UNIT = '(?![\\w%]|[.,]\\d| ?%| (?:percent|days|hours|weeks|months|points|dollars|euros|million|thousand)\\b)';
const CURRENCY = `(?:${[...CURRENCY_CODES].join('|')})`;

const REFERENCES = [
  'https?://[^\\s)>]+',
  '[\\w-]{1,80}\\.(?:csv|xlsx?|ya?ml|json|pdf|md|txt)\\b',
  `${YEAR}-[01]\\d(?:-[0-3]\\d(?:T[\\d:.]+Z?)?)?${NO_UNIT}`,
  `[0-3]?\\d/[0-3]?\\d/(?:${YEAR}|\\d\\d)\\b|[0-3]?\\d\\.[01]?\\d\\.${YEAR}\\b|${YEAR}/[01]?\\d/[0-3]?\\d\\b`,
  '[0-2]?\\d:[0-5]\\d(?::[0-5]\\d)?(?: ?[apAP][mM]\\b)?|1?\\d ?[apAP][mM]\\b',
  `${DAY}(?: ?- ?${DAY})? (?:of )?${MONTH}(?:,? ${YEAR}${NO_UNIT})?`,
  `(?<![Ii]n )${MONTH}\\.? ${DAY}(?:-${DAY})?${NO_UNIT}(?:,? ${YEAR}${NO_UNIT})?`,
  `(?:${MONTH}|Q[1-4]|H[12]|FY) ?${YEAR}${NO_UNIT}`,
  `(?<=\\b(?:[Ii]n|[Ss]ince|[Dd]uring|[Ff]or|until|through|fiscal|year|early|late|mid|(?:end|start|half|quarter|rest) of)[ -])${YEAR}${NO_UNIT}`,
  `${YEAR}(?= (?:Q[1-4]|budget|plan|fiscal|financial)\\b)`,
  '(?<=\\b(?:[Ii]n|[Ss]ince|[Ff]or|of|from|to|[Dd]uring) )May\\b',
  '\\d{1,3}(?:st|nd|rd|th)\\b',
  `(?!${CURRENCY}-?\\d)[A-Z][A-Z\\d]{0,11}(?:-\\d+){1,3}${NO_UNIT}`,
  `(?!${CURRENCY}\\d)[A-Z]{1,6}\\d[A-Z\\d]{0,12}${NO_UNIT}`,
  `(?:#|\\bNo\\. ?|(?<=\\b(?:[Ii]nvoice|[Rr]ow|[Ll]ine|[Ss]tep|[Ss]print|[Pp]hase|[Vv]ersion|[Pp]age|Week|in week|PO) ))\\d+${NO_UNIT}`,
];
const NUMBER = '\\d+(?:[.,]\\d+)*|(?<![\\w.%)])\\.\\d+|[\\p{No}\\p{Nl}〇零一二三四五六七八九十百千万億]+';
const WORD =
  "(?:vs|approx|e\\.g|i\\.e|incl|excl)\\.|[Aa]/[RrPp]\\b|[Nn]/[Aa]\\b|[Nn]o-\\p{L}+|'s\\b|[\\p{L}\\p{M}]+(?:'(?:t|re|ve|ll|d|m)\\b)?";
// A hyphen inside a compound is left out, so that "past-due" and "28-day" read as two words.
const JOINER = '(?<=[\\p{L}\\d])-(?=\\p{L})|(?<=\\b(?:[Oo]ver|[Ll]ast|[Tt]railing))-(?=\\d)';
const TOKEN = new RegExp(`(?=[\\w#])(${REFERENCES.join('|')})|(${NUMBER})|(${WORD})|(${JOINER})|\\S`, 'gu');

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  // `matchAll` would copy this large pattern for every table cell.
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [raw, reference, number, word, joiner] = match;
    if (joiner) continue;
    const kind = reference ? 'reference' : number ? 'number' : word ? 'word' : 'mark';
    const lower = word ? raw.toLowerCase().replace(/\.$/, '') : raw.toLowerCase();
    tokens.push({
      kind,
      text: lower.endsWith("n't") ? 'not' : lower,
      raw,
      start: match.index,
      end: match.index + raw.length,
    });
  }
  return tokens;
}
