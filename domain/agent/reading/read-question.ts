import type { Library } from '../library.js';
import { type Cues, isCue, takeCues } from './cues.js';
import { type Period, takePeriods } from './periods.js';
import { type Mention, mendNames, type Name, takeNames } from './subjects.js';
import { isHarmless, termsOf } from './terms.js';
import { type Entry, isVocabulary, takeHinted, takeNamed, vocabularyOf } from './vocabulary.js';
import { type Word, wordsOf } from './words.js';

/** One question by itself. Every word of it is in one of these fields, or changes nothing. */
export interface Reading extends Cues {
  /** For each thing that it names, the entries that it could be. */
  named: Entry[][];
  /** The last of those was only hinted at. */
  isHinted: boolean;
  mentions: Mention[];
  periods: Period[];
  /** "How much" or "how many". */
  quantity: 'money' | 'count' | undefined;
  /** It goes on from the question before, as "and …?" and "what about …?" do. */
  isElliptical: boolean;
  hasPronoun: boolean;
  unread: { text: string; isProper: boolean }[];
}

const MONTH_OR_DAY = /^(?:last|next|this|week|month|year|day)s?$/;

/** Words that mostly change nothing, where they ask for another figure than the rest of the question gives. */
const NARROWINGS = [
  /\b(?:second|third|fourth|fifth|next)[ -](?:most|highest|largest|biggest|lowest|least|smallest|worst|best)\b/i,
  /(?<=\b(?:that|which|much) (?:is|are) )current\b/i,
  /(?<=\b(?:who|which)\b.{0,80})\b(?:more|less) than(?! \W?\d)/i,
  /(?<=\bhours\b.{0,80})\bwork(?:ed)?\b/i,
];

export function readQuestion(text: string, { latest: { config }, today }: Library, names: Name[]): Reading {
  const vocabulary = vocabularyOf(config);
  const words = wordsOf(text);
  const line = words.map((word) => word.text).join(' ');
  const isPlain = (word: Word): boolean =>
    isHarmless(word) || isCue(word, config.scorecard) || MONTH_OR_DAY.test(word.text);
  const isOwn = (word: Word): boolean => !isVocabulary(word, vocabulary) && (word.isProper || !isPlain(word));

  // Whole names come first, since one may hold a date or a KPI's word.
  const mentions = takeNames(words, names, (run, _name, _isFirst, isWhole) => isWhole && run.length > 1);
  const periods = takePeriods(text, words, today);
  mendNames(
    words.filter((word) => !word.used && !names.some(({ parts }) => parts.includes(word.text)) && isOwn(word)),
    names,
  );
  // "Capital" is no way to name Quillon Capital in a question about working capital.
  mentions.push(
    ...takeNames(words, names, (run, { subject }, isFirst) =>
      run.some((word) => isOwn(word) && (isFirst || word.isProper || run.length > 1 || subject.kind === 'person')),
    ),
  );
  periods.push(...takePeriods(text, words, today, true));
  const named = takeNamed(words, vocabulary);
  const cues = takeCues(words, config.scorecard);
  const hinted = takeHinted(words, vocabulary);

  // A phrase such as "we owe" is quoted whole.
  const unread = termsOf(words)
    .filter((term) => !term.words.every(isHarmless))
    .map((term) => ({
      start: term.words[0]?.start ?? 0,
      end: term.words.at(-1)?.end,
      isProper: term.words.some((word) => word.isProper),
    }))
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, isProper }) => ({ text: text.slice(start, end), isProper }));
  const narrowings = NARROWINGS.flatMap((pattern) => pattern.exec(text)?.[0] ?? []);
  // "Show me the invoices" names a KPI and asks for its rows at once, and "the" points back.
  const asksRows = cues.among.length === 0 && /\b(?:show|list)\b.*\b(?:invoices|tickets|issues)\b/.test(line);
  return {
    ...cues,
    aspects: asksRows ? [...new Set([...cues.aspects, 'rows' as const])] : cues.aspects,
    named: hinted.length > 0 ? [...named, hinted] : named,
    isHinted: hinted.length > 0,
    mentions: mentions.sort((a, b) => a.start - b.start),
    periods,
    quantity: /\bhow many\b/.test(line) ? 'count' : /\bhow much\b/.test(line) ? 'money' : undefined,
    isElliptical:
      /^(?:ok |okay )?(?:and|what about|how about|same for|for|or)\b/.test(line) ||
      (mentions.length > 0 &&
        words.every((word) => mentions.some(({ start, end }) => word.start >= start && word.start < end))),
    hasPronoun:
      /\b(?:it|its|that|they|their|them|he|his|him|she|her|those)\b/.test(line) ||
      (asksRows && /\bthe \w+$/.test(line)),
    unread: [
      ...unread.filter((word) => !narrowings.some((each) => each.includes(word.text))),
      ...narrowings.map((each) => ({ text: each, isProper: false })),
    ],
  };
}
