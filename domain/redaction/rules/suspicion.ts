import { isDate, isPossessive } from '../known/is-the-name.js';
import { isCapital, piecesOf, type Word } from '../text/words.js';
import { PRODUCTS } from '../words/business.js';
import * as grammar from '../words/grammar.js';
import * as lexicon from '../words/lexicon.js';

const { ALSO_NAMES, DETERMINERS, FUNCTION_WORDS, LINKING_VERBS, MOSTLY_NAMES, PARTY_VERBS, SURNAMES, TITLES } = grammar;
const { COMMON, FAMILIAR, LISTED, isCompound, isDerived, isHumanName, isInflected, isTerm, rarity } = lexicon;

/**
 * - `name`: masked;
 * - `capital`: an everyday word with a capital, masked unless a sentence or a heading explains the capital;
 * - `term`: masked only as part of a name;
 * - `plain`: masked only as an initial or a particle.
 */
export type Suspicion = 'name' | 'capital' | 'term' | 'plain';

/** Q3, FY2026, 10k, 15th, v2, B2B, ISO27001. */
const CODED_TERM =
  /^(?:\d{1,12}[a-z]{0,7}|[a-z]{1,3}\d{1,4}[a-z]?|(?:iso|usd|eur|gbp|inv)\d+|\d{1,4}[qhw]\d{1,4}|(?:[qh]\d)?fy\d+(?:[qh]\d)?)$/;

const SPEAKS = /^(said|says|told|asked|wrote|replied|thinks|owes)$/;
const ABSTRACT = /...(ion|ment|ness|ity|[ae]nc[ey]|ship|age|ism|ure|al|ive|s)$/;
const RARELY_PEOPLE = /^(cash|key|day|weeks|best|good)$/;

const isRareName = (key: string): boolean =>
  !isTerm(key) && key.length > 2 && (MOSTLY_NAMES.has(key) || (isHumanName(key) && rarity(key) > 50));
const isUnheardOf = (key: string): boolean =>
  rarity(key) > LISTED && /^[a-z]{4,}$/.test(key) && !isDerived(key) && !isCompound(key);
const nextKey = (after: Word | undefined): string => (after?.gap === ' ' ? after.key : '');
const acts = (after: Word | undefined): boolean => PARTY_VERBS.has(nextKey(after)) || isPossessive(after);

/** "Dr. Price", "my name is will". */
function isIntroduced(words: Word[], at: number): boolean {
  const [earlier, before, word] = [words[at - 2], words[at - 1], words[at] as Word];
  const { key } = word;
  if (!before || !/^[.:?]? ?$/.test(word.gap) || (FUNCTION_WORDS.has(key) && !ALSO_NAMES.has(key))) return false;
  if (TITLES.has(before.key) && earlier?.shape !== 'number' && before.text !== 'MS' && before.text !== 'miss') {
    return isHumanName(key) || (isCapital(word) && !isTerm(key));
  }
  if (!/ name$|^name (is|s)$|^calls? me$|^named (him|her)$/.test(`${earlier?.key ?? ''} ${before.key}`)) return false;
  return ALSO_NAMES.has(key) || SURNAMES.has(key) || (isHumanName(key) && !isTerm(key) && isCapital(word));
}

function ofLowercase(word: Word, before: Word | undefined, careless: boolean): Suspicion {
  const { key, text } = word;
  if (isTerm(key)) return 'plain';
  const keys = /\p{Lu}/u.test(text) ? piecesOf(word).map((piece) => piece.key) : [key];
  if (keys.some((each) => isRareName(each) || isUnheardOf(each))) return 'name';
  // A noun has an article, and a name has none.
  const last = before?.key ?? '';
  const bare = !DETERMINERS.has(last) && (careless || grammar.BEFORE_OBJECTS.has(last) || grammar.NAME_CUES.has(last));
  return bare && isHumanName(key) && rarity(key) > COMMON && !isInflected(key) && !key.endsWith('s') ? 'name' : 'plain';
}

/** Every sentence starts with a capital, so the word itself and what follows must decide. */
function ofOpening({ key }: Word, after: Word | undefined): Suspicion {
  const next = nextKey(after);
  const isSubject = acts(after) || LINKING_VERBS.has(next);
  if (isRareName(key)) return 'name';
  if (rarity(key) > LISTED && !isTerm(key)) return isDerived(key) && !isSubject ? 'capital' : 'name';
  if (DETERMINERS.has(next)) return rarity(key) > COMMON && isHumanName(key) && !isTerm(key) ? 'capital' : 'plain';
  if (ALSO_NAMES.has(key) && (isTerm(key) || key === 'chase')) return isSubject ? 'name' : 'term';
  if (isTerm(key)) return SURNAMES.has(key) && SPEAKS.test(next) ? 'name' : 'plain';
  if (ALSO_NAMES.has(key)) return 'name';
  if (SURNAMES.has(key)) return isSubject || /^$|^and$|ed$/.test(next) ? 'name' : 'capital';
  if (isInflected(key) && !acts(after)) return 'capital';
  if (isHumanName(key)) return rarity(key) > COMMON || isSubject ? 'name' : 'capital';
  if (rarity(key) <= COMMON || (ABSTRACT.test(key) && !acts(after))) return 'capital';
  return isSubject || (rarity(key) > FAMILIAR && !isDerived(key)) ? 'name' : 'capital';
}

function ofCapital(words: Word[], at: number): Suspicion {
  const [word, after] = [words[at] as Word, words[at + 1]];
  const { key, shape, text } = word;
  if (/^[a-z]$/.test(key) || TITLES.has(key) || grammar.WEEKDAYS.has(key) || PRODUCTS.has(key)) return 'plain';
  if (lexicon.CURRENCIES.has(text)) return 'plain';
  if (grammar.MONTHS.has(key)) {
    if (isDate({ words, first: at, last: at })) return 'plain';
    const greeted = grammar.NAME_CUES.has(words[at - 1]?.key ?? '') && word.gap === ' ';
    return PARTY_VERBS.has(nextKey(after)) || greeted ? 'name' : 'term';
  }
  if (lexicon.isAcronym(key)) {
    if (!/^.[a-z]+$/.test(text) || !isHumanName(key) || FUNCTION_WORDS.has(key)) return 'plain';
    return word.opens && !acts(after) ? 'term' : 'name';
  }
  if (shape === 'upper')
    return isTerm(key) || (rarity(key) <= COMMON && !MOSTLY_NAMES.has(key) && !ALSO_NAMES.has(key)) ? 'term' : 'name';
  if (word.opens) return ofOpening(word, after);
  if (!isTerm(key)) return rarity(key) <= COMMON && !isHumanName(key) && !acts(after) ? 'capital' : 'name';
  if (!ALSO_NAMES.has(key) && (!SURNAMES.has(key) || RARELY_PEOPLE.test(key))) return 'term';
  // "Bill Rate" and "Hourly Price" are terms, and "is Amber" is a rating.
  const before = words[at - 1];
  const inTerm =
    (nextKey(after) && after?.shape !== 'lower' && after?.key !== 'i') ||
    (word.gap === ' ' && isCapital(before) && isTerm(before?.key ?? '') && !FUNCTION_WORDS.has(before?.key ?? ''));
  const isRating =
    /^(amber|green)$/.test(key) &&
    !acts(after) &&
    /^(is|was|are|to|from|now|still|rated|or|and)$/.test(before?.key ?? '');
  return inTerm || isRating ? 'term' : 'name';
}

/** `careless` says that the sentence began without a capital, so that a name in it may have none either. */
export function suspicionOf(words: Word[], at: number, careless: boolean): Suspicion {
  const [word, after] = [words[at] as Word, words[at + 1]];
  const { key, shape } = word;
  if (word.settled || word.figure || word.inside === 'reference') return 'plain';
  if (word.inside === 'key') return key.length > 3 && isRareName(key) ? 'name' : 'plain';
  if (/\d/.test(key)) {
    const letters = key.replace(/\d/g, '');
    const telling = key.length - letters.length > 3 || (letters.length > 3 && !isDerived(letters));
    return telling && !CODED_TERM.test(key) ? 'name' : 'plain';
  }
  if (shape === 'uncased') return 'name';
  if (shape === 'number' || (after?.key === 't' && /['’]/.test(after.gap))) return 'plain';
  if (isIntroduced(words, at)) return 'name';
  return shape === 'lower' ? ofLowercase(word, words[at - 1], careless) : ofCapital(words, at);
}
