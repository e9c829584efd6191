import type { Strictness } from '../contract.js';
import type { Finding } from '../placeholders.js';
import { isCapital, type Word } from '../text/words.js';
import { UNITS } from '../words/business.js';
import { FUNCTION_WORDS, PARTICLES } from '../words/grammar.js';
import { COMMON, FAMILIAR, isHumanName, isTerm, rarity } from '../words/lexicon.js';
import { ADDRESS_FILLERS, DWELLINGS, PLAINLY_STREETS, STREET_ENDING, STREETS } from '../words/places.js';

/**
 * A run of words is spelled with a character for each, so that patterns can read its layout: `9` a number, `Y` one that
 * may be a year, `Z` one that may be a postcode, `S` a kind of street, `E` a street in one word, `D` a dwelling, `P` a
 * proper name, `C` a term with a capital, `-` a small word, and `,` a comma or a line's end.
 */
type Code = '9' | 'Y' | 'Z' | 'S' | 'E' | 'D' | 'P' | 'C' | '-';

/** "12 Main Street", "5 rue de Rivoli", "Via Roma 5", "Hauptstrasse 5", "Suite 400". */
const STREET_ADDRESS =
  /[9YZ]-?[PCS][PC-]{0,3}S|[9Z]-S|[9YZ],?S[C-]{0,2}P|S[PCS-]{0,3}[PS](?:,?[9Z]|Y)|(?:E|PS)[9YZ]|D[9YZPC]/;
/** With no word for a street: a name among several numbers. */
const NUMBERED = /[9Y]P.*,.*Z|P[9Y].*,.*Z|Z,?[9Y]?P+[9Y]|[9Y]{2}P|[9YZ]P+[9Y],P|P,[PC]Z/;
const NAME_AND_NUMBER = /P[9Z]|[9Z]P/;
const ANNOUNCED = /\b(?:address(?:es)?|live[sd]?|living|located|reside[sd]?|based|headquarter\w*)\b/i;
const PAYMENT = /\b(?:pa(?:y|ys|id|yment)|owe[sd]?|invoiced?|billed|charged|spent|logged|budget|balance|revenue)\b/i;
const MOST_WORDS = 30;

function codeOfNumber({ key }: Word, after: Word | undefined): Code | undefined {
  if (/^\d{1,3}(st|nd|rd|th)$/.test(key)) return '-';
  const counts = after?.gap === ' ' && after.shape === 'lower' && UNITS.has(after.key);
  if (counts || !/^\d{1,6}[a-g]?$/.test(key)) return undefined;
  if (/^(19|20)\d\d$/.test(key)) return 'Y';
  return /^\d{5}$/.test(key) && !key.endsWith('00') ? 'Z' : '9';
}

function codeOf(word: Word, after: Word | undefined): Code | undefined {
  const { key, shape } = word;
  if (word.figure || word.inside) return undefined;
  if (shape === 'number') return codeOfNumber(word, after);
  const capital = isCapital(word);
  if (DWELLINGS.has(key) && (after?.shape === 'number' || (shape === 'upper' && rarity(key) > FAMILIAR))) return 'D';
  if (STREETS.has(key)) return capital || rarity(key) > FAMILIAR || PLAINLY_STREETS.has(key) ? 'S' : '-';
  if (STREET_ENDING.test(key) && rarity(key) > FAMILIAR) return 'E';
  if (capital) return isTerm(key) || ADDRESS_FILLERS.has(key) ? 'C' : 'P';
  if (ADDRESS_FILLERS.has(key) || PARTICLES.has(key)) return '-';
  if (isTerm(key)) return undefined;
  if (rarity(key) > FAMILIAR || (rarity(key) > COMMON && isHumanName(key))) return 'P';
  return key.length < 3 || PLAINLY_STREETS.has(after?.key ?? '') ? '-' : undefined;
}

function continues(before: Word, { gap, key }: Word): boolean {
  if (gap === ' ' || /^[ \t,#'’/()-]{1,4}$/.test(gap)) return true;
  if (/^[ ,.)]{0,3}\r?\n[^\n|]{0,12}$/.test(gap) && !gap.startsWith('.')) return true;
  // A full stop ends the address, unless it shortens a word or marks an ordinal.
  const shortens = before.shape === 'number' ? DWELLINGS.has(key) : before.key.length <= 4;
  return (
    /^\.[\s,>]{0,8}$/.test(gap) && (shortens || gap.includes('\n')) && !FUNCTION_WORDS.has(key) && !/\n\s*\n/.test(gap)
  );
}

function addressIn(text: string, run: Word[], codes: Code[], strictness: Strictness): Finding | undefined {
  const isParted = (at: number): boolean => /[,\n]/.test(run[at]?.gap ?? '');
  const layout = codes.map((code, at) => (at > 0 && isParted(at) ? `,${code}` : code)).join('');
  const { start } = run[0] as Word;
  const before = text.slice(Math.max(0, start - 60), start);
  const corner = /(?:the )?corner of $/i.exec(before)?.[0] ?? '';
  const likely = (): boolean =>
    NUMBERED.test(layout) ||
    (/\b(?:at|on|to|in|of|near) $/i.test(before) && NAME_AND_NUMBER.test(layout) && !PAYMENT.test(before)) ||
    (ANNOUNCED.test(before) && /P,?[9Z]|[9Z],?P|P.*Y.*P/.test(layout)) ||
    (corner !== '' && /[PES].*-.*[PES]/.test(layout));
  if (!STREET_ADDRESS.test(layout) && !(strictness !== 'names' && likely())) return undefined;

  // Lines before the street, such as a person's name, are left to the other rules.
  let first = corner ? 0 : codes.findIndex((code) => !'PC-'.includes(code));
  while (
    first > 0 &&
    !isParted(first) &&
    !(run[first - 1]?.opens && isTerm(run[first - 1]?.key ?? '') && run[first - 1]?.key !== 'unit')
  )
    first--;
  const last = run.findLast(({ gap }, at) => codes[at] !== '-' && (codes[at] !== 'C' || gap === ' '));
  return { start: (run[first] as Word).start - corner.length, end: (last as Word).end, label: 'ADDRESS' };
}

/** Reads each run of names, numbers and street words, and masks it whole if it is laid out as an address. */
export function findAddresses(text: string, words: Word[], strictness: Strictness): Finding[] {
  const findings: Finding[] = [];
  for (let first = 0; first < words.length; first++) {
    const codes: Code[] = [];
    for (let at = first; at < words.length && codes.length < MOST_WORDS; at++) {
      const word = words[at] as Word;
      if (at > first && !continues(words[at - 1] as Word, word)) break;
      const code = codeOf(word, words[at + 1]);
      // One of the organization's own names is no place, unless a street bears it.
      const named = word.settled && !codes.includes('S') && !STREETS.has(words[at + 1]?.key ?? '');
      if (!code || named || (at === first && code === '-')) break;
      codes.push(code);
    }
    const finding = codes.length > 1 && addressIn(text, words.slice(first, first + codes.length), codes, strictness);
    if (finding) findings.push(finding);
    first += Math.max(0, codes.length - 1);
  }
  return findings;
}
