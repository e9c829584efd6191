import { COMMANDS } from '../../grounding/words/common-words.js';
import { wordSet } from '../../grounding/words/word-set.js';
import type { Finding } from '../placeholders.js';
import { isCapital, type Word } from '../text/words.js';
import { ALSO_NAMES, FUNCTION_WORDS, LEGAL_FORMS, NAME_CUES, PARTICLES, SURNAMES, TITLES } from '../words/grammar.js';
import { COMMON, isHumanName, isInflected, isTerm, rarity } from '../words/lexicon.js';
import { type Suspicion, suspicionOf } from './suspicion.js';

/** Names that are also among the commonest English words. */
const SMALL_NAMES = wordSet('will may do he so an can good great');

const isLetter = (word: Word | undefined): boolean => word?.text.length === 1 && word.shape !== 'number';

/** Whether a word and the one before it can be in one name. */
function joinsBack(words: Word[], at: number): boolean {
  const [before, word] = [words[at - 1], words[at]];
  if (!before || !word || before.settled || word.settled || before.figure || word.figure) return false;
  if (word.gap === ' ' || /^(?:[ \u00a0]{0,3}| ?['’&] ?|-)$/.test(word.gap)) return true;
  if (word.gap !== ', ') return /^\. ?$/.test(word.gap) && !word.opens;
  // "Acme, Inc." and "Okonjo, A."
  return isCapital(word) && (LEGAL_FORMS.has(word.key) || (isLetter(word) && word.key !== 'i'));
}

/** Whether a word that touches a name belongs to it. `between` says that a name touches its other side too. */
function belongs(word: Word, suspicion: Suspicion, name: Word, between: boolean): boolean {
  const { key } = word;
  const leads = word.start < name.start;
  if (word.inside) return false;
  if (TITLES.has(key)) return leads && word.text !== 'miss';
  if (isLetter(word)) {
    if (word.shape === 'lower' && /['’]/.test(word.gap)) return false;
    if (between || (leads && /^[.'’]/.test(name.gap))) return isCapital(word) || key !== 'a' || name.shape === 'lower';
    return isCapital(word) && key !== 'i' && !(key === 'a' && word.opens);
  }
  if (LEGAL_FORMS.has(key) && (isCapital(word) || rarity(key) > COMMON)) return !leads || between;
  if (suspicion === 'capital') return !word.opens || !(COMMANDS.has(key) || NAME_CUES.has(key) || isInflected(key));
  if (suspicion === 'term') return !FUNCTION_WORDS.has(key) || (word.shape === 'title' && SMALL_NAMES.has(key));
  if (word.shape !== 'lower') return false;
  if (PARTICLES.has(key)) return between || (leads && !isTerm(key));
  if (between && rarity(key) > COMMON && !isTerm(key) && !/(s|ed|ing)$/.test(key)) return true;
  if (name.shape !== 'lower') return isHumanName(key) && rarity(key) >= 50 && !isTerm(key);
  if (!isHumanName(name.key) || FUNCTION_WORDS.has(key)) return false;
  return (leads ? ALSO_NAMES : SURNAMES).has(key) || (isHumanName(key) && rarity(key) >= COMMON && !isTerm(key));
}

function suspect(words: Word[], flagged: Set<Word>): Suspicion[] {
  let careless = false;
  let inHeading = false;
  return words.map((word, at) => {
    const isSmall = FUNCTION_WORDS.has(word.key);
    if (word.opens) careless = word.shape === 'lower';
    inHeading = word.opens ? isCapital(word) && !isSmall : inHeading && (isCapital(word) || isSmall);
    const suspicion = flagged.has(word) ? 'name' : suspicionOf(words, at, careless);
    return suspicion === 'capital' && !inHeading ? 'name' : suspicion;
  });
}

/** Names that are on no list of the organization's. `flagged` are the words that a second detector found. */
export function findStrangers(words: Word[], flagged: Set<Word>): Finding[] {
  const suspicions = suspect(words, flagged);
  const isName = (at: number): boolean => suspicions[at] === 'name';
  const grow = (at: number, from: number): void => {
    if (isName(at) || !isName(from) || !joinsBack(words, Math.max(at, from))) return;
    const between = isName(at - 1) && isName(at + 1) && joinsBack(words, at) && joinsBack(words, at + 1);
    if (belongs(words[at] as Word, suspicions[at] as Suspicion, words[from] as Word, between)) suspicions[at] = 'name';
  };
  for (let at = words.length - 2; at >= 0; at--) grow(at, at + 1);
  for (let at = 1; at < words.length; at++) grow(at, at - 1);

  const findings: Finding[] = [];
  for (const [at, { start, end, key }] of words.entries()) {
    const open = isName(at - 1) && joinsBack(words, at) ? findings.at(-1) : undefined;
    if (!isName(at)) continue;
    if (open) open.end = end;
    else findings.push({ start, end, label: /\d{4}/.test(key) ? 'ID' : 'NAME' });
  }
  return findings;
}
