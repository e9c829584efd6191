import type { Fact } from '../../facts.js';
import { markFigures } from '../lexer/figures.js';
import type { Figure, Item } from '../lexer/items.js';
import { plainText } from '../lexer/plain-text.js';
import { tokenize } from '../lexer/tokens.js';
import { GENERAL_TERMS, NARROWING_TERMS, termOf } from '../words/terms.js';
import { DAYS_IN, isDuration } from '../words/units.js';

/** The ways in which text can name a fact. */
export interface Label {
  /** The label without its brackets, an abbreviation in them, and the synonyms. */
  spellings: string[];
  /** Names made from the key and the label's initials. */
  guesses: string[];
  /** Every word that points to it. */
  terms: Set<string>;
  /** The label's words as written, with those that name nothing, such as "days". */
  words: Set<string>;
  /** The label's own terms, outside brackets. */
  core: string[];
  /** The terms without which it is not meant. */
  required: string[];
  /** The figures in the label, such as "28 days". */
  windows: Figure[];
  /** The period that it covers, where the label says. */
  periodDays: number | undefined;
}

function itemsOf(phrase: string): Item[] {
  const text = plainText(phrase);
  return markFigures(tokenize(text), text);
}

/** A span of days is a term too, since it tells one aging bucket from another. */
export function termsOf(items: Item[]): string[] {
  return items.flatMap(({ kind, text, figure }, index) => {
    // "Not burning" stands in for a value, and names nothing.
    if (items[index - 1]?.text === 'not' && text.endsWith('ing')) return [];

    if (!figure) return (kind === 'word' && termOf(text)) || [];
    const isOpenEnded = figure.hedge === 'at least' && !figure.unit;
    if (!isDuration(figure.unit) && !isOpenEnded && !(figure.upTo && !figure.unit)) return [];
    if (figure.upTo) return `#${figure.value}-${figure.upTo}`;
    return `#${figure.hedge === 'at least' && figure.value % 10 === 1 ? figure.value - 1 : figure.value}`;
  });
}

function periodOf(label: string): number | undefined {
  const [, count = 1, window, adjective] =
    /\b(?:(?:last|past|trailing) (\d+) (day|week|month)|(week|month|quarter|year)ly(?! recurring))/.exec(
      label.toLowerCase(),
    ) ?? [];
  const days = DAYS_IN[`${window ?? adjective}s`];
  return days && days * Number(count);
}

export function readLabel({ key, label, synonyms = [], unit }: Fact): Label {
  const bare = label.replace(/\([^()]*\)/g, ' ').trim() || label;
  const abbreviation = /\(([A-Z][A-Z/&]+)\)/.exec(label)?.slice(1) ?? [];
  const spellings = [bare, ...abbreviation, ...synonyms];
  const core = termsOf(itemsOf(bare));
  const spans = core.filter((term) => term.startsWith('#'));
  const isBucket = spans.length > 0 && !/\b(last|past|trailing|next) \S+ (day|week|month)/i.test(bare);
  const participles = unit === 'count' ? (bare.toLowerCase().match(/\b[a-z]{3,30}ed\b/g) ?? []).map(termOf) : [];
  const required = isBucket ? spans : core.filter((term) => NARROWING_TERMS.has(term) || participles.includes(term));

  const keyWords = key
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.-]/g, ' ')
    .replace(/ (pct|percent|days|months|count|total|ratio|usd)$/i, '');
  const keyTerms = termsOf(itemsOf(keyWords));
  const words = bare.split(/\s+/);
  const initials =
    words.length > 2 && words.every((word) => /^[a-z]{4,}$/i.test(word)) ? [words.map((word) => word[0]).join('')] : [];
  const isKeyAName =
    keyWords.length > 2 &&
    // "Lead" is the key of "Lead time", but not a name for it.
    !(core.length > 1 && keyTerms.join() === core[0]) &&
    keyTerms.some((term) => !GENERAL_TERMS.has(term)) &&
    !/\d/.test(keyWords) &&
    required.every((term) => keyTerms.includes(term));

  const terms = new Set([...keyTerms, ...[label, ...synonyms].flatMap((phrase) => termsOf(itemsOf(phrase)))]);
  if (unit === 'percent' && terms.has('burn')) for (const term of ['budget', 'spend']) terms.add(term);
  const windows = itemsOf(label).flatMap((item) => item.figure ?? []);
  return {
    spellings,
    guesses: isKeyAName ? [keyWords, ...initials] : initials,
    terms,
    words: new Set(label.toLowerCase().match(/\p{L}+/gu)),
    core,
    required,
    windows,
    periodDays: periodOf(label),
  };
}
