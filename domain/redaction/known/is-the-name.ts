import type { Strictness } from '../contract.js';
import { isCapital, type Word } from '../text/words.js';
import {
  DETERMINERS,
  FUNCTION_WORDS,
  LINKING_VERBS,
  MONTHS,
  NAME_CUES,
  PARTY_VERBS,
  TIME_WORDS,
  TITLES,
} from '../words/grammar.js';
import { isAcronym, isWording } from '../words/lexicon.js';
import type { Meaning } from './name-index.js';

/** A stretch of words, with its neighbours. */
export interface Place {
  words: Word[];
  first: number;
  last: number;
}

export function isPossessive(after: Word | undefined): boolean {
  return after?.key === 's' && /^ ?['’] ?$/.test(after.gap);
}

export function isDate({ words, first }: Place): boolean {
  const [before, word, after] = [words[first - 1], words[first], words[first + 1]];
  if (!word || !MONTHS.has(word.key)) return false;
  if (word.figure || MONTHS.has(before?.key ?? '') || MONTHS.has(after?.key ?? '')) return true;
  if (!before || word.opens) return false;
  if (/^(to|and|or)$/.test(before.key)) return MONTHS.has(words[first - 2]?.key ?? '');
  if (before.key === 'from') return MONTHS.has(words[first + 2]?.key ?? '');
  if (before.key === 'by') return !/ed$/.test(words[first - 2]?.key ?? '');
  return TIME_WORDS.has(before.key);
}

/** The words around it treat it as somebody: "ask Will", "Cash owes". */
function isAddressed({ words, first, last }: Place, { label }: Meaning): boolean {
  const [before, word, after] = [words[first - 1], words[first], words[last + 1]];
  const capital = isCapital(word);
  if (after?.gap === ' ' && PARTY_VERBS.has(after.key) && (capital || label === 'PERSON')) return true;
  if (isPossessive(after) && (capital || label === 'PERSON')) return true;
  if (!before || !/^[.:,]?["*\s]{0,4}$/.test(word?.gap ?? '') || /^\. /.test(word?.gap ?? ''))
    return TITLES.has(before?.key ?? '');
  const isNoun = /^(client|customer|project|contact|email|call)$/.test(before.key);
  return TITLES.has(before.key) || (NAME_CUES.has(before.key) && (capital || word?.shape === 'number' || !isNoun));
}

/** At the start of a sentence: "Mark the invoice", "Will cash last?". */
function opensAsVerb({ words, first, last }: Place): boolean {
  const after = words[last + 1];
  if (after?.gap !== ' ') return false;
  if (DETERMINERS.has(after.key)) return true;
  return (
    FUNCTION_WORDS.has(words[first]?.key ?? '') && !LINKING_VERBS.has(after.key) && !/(ed|s)$|^and$/.test(after.key)
  );
}

/** Whether a form that could be an everyday word means the name here. Prose gives the name the benefit of the doubt. */
export function isTheName(place: Place, meaning: Meaning, strictness: Strictness): boolean {
  const { words, first, last } = place;
  const { doubt, label, whole } = meaning;
  const [before, word, after] = [words[first - 1], words[first] as Word, words[last + 1]];
  const prose = strictness !== 'names';
  if (doubt === 'none') return true;
  if (word.inside === 'reference') return false;
  if (word.inside === 'key') return doubt === 'word' ? false : last > first && doubt !== 'wording';
  if (!before && !after) return prose ? whole || label === 'PERSON' || isCapital(word) : isCapital(word);
  if (first === last && (word.figure || isDate(place))) return false;
  if (isAddressed(place, meaning)) return true;

  if (last > first)
    return (whole && (prose || words[last]?.gap === '_')) || (isCapital(word) && words[last]?.shape !== 'lower');
  if (!isCapital(word)) {
    if (doubt === 'wording') return prose && whole && word.key.length > 8 && !isWording(word.key);
    return prose && doubt === 'word' && !(word.gap === ' ' && DETERMINERS.has(before?.key ?? ''));
  }
  if (doubt !== 'wording') return !word.opens || !opensAsVerb(place);
  if (word.shape === 'upper' && isAcronym(word.key)) return prose && whole;
  if (label === 'PERSON') return !word.opens || !opensAsVerb(place);

  // "Cash cover" and "Operating Cash" are terms, whoever else is called Cash.
  const follows = after?.gap === ' ' && isWording(after.key) && !FUNCTION_WORDS.has(after.key);
  const precedes = word.gap === ' ' && isCapital(before) && !before?.opens && isWording(before?.key ?? '');
  if ((follows && (!prose || word.opens || isCapital(after))) || precedes) return false;
  return word.opens ? prose && whole && !opensAsVerb(place) : whole || prose;
}
