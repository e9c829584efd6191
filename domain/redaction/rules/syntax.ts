import type { Span } from '../contract.js';
import type { Finding } from '../placeholders.js';
import { gapsBetween } from '../placeholders.js';
import { isCapital, piecesOf, spansOf, type Word, wordsIn } from '../text/words.js';
import { isHumanName, LISTED, rarity } from '../words/lexicon.js';

// To the rules for prose, `const` and `RegExp` look like names. These find the program's own words, a line at a time,
// because a chunk may begin inside a comment. A line that is in doubt is prose.

const WRITTEN = new RegExp(
  [
    String.raw`^[ \t]*\*.*`,
    String.raw`^(?!.*(?:[=;{}]|\w[(\[]|\w: \S+,$|^[ \t]*[\w.?]+,$)).+`,
    String.raw`(?:\/\/|\/\*|#|-- |<!--).*`,
    String.raw`(["'\x60])(?:\\.|(?!\1).)*\1?`,
    String.raw`(?<![ =-])>[^<>{}()=;\n]+`,
  ].join('|'),
  'gm',
);
const IDENTIFIER = /^[A-Za-z_$][A-Za-z_$.]*(?:[,;)([<|].*)?$/;

/** What lies outside comments, strings and the text of markup. */
export function findSyntax(text: string): Span[] {
  return gapsBetween(spansOf(text, WRITTEN), { start: 0, end: text.length }).filter(({ start, end }) => start < end);
}

/** Keywords and identifiers, but for those that hold a person's name or stand together as a name's words do. */
export function programWords(words: Word[], syntax: Span[]): Word[] {
  if (syntax.length === 0) return [];
  const inside = new Set(wordsIn(words, syntax));
  const continuesName = (at: number): boolean =>
    words[at]?.gap === ' ' && isCapital(words[at]) && isCapital(words[at - 1]);
  const holdsName = (word: Word): boolean =>
    [word, ...piecesOf(word)].some(({ key }) => key.length > 3 && isHumanName(key) && rarity(key) > LISTED);
  return words.filter(
    (word, at) => inside.has(word) && !continuesName(at) && !continuesName(at + 1) && !holdsName(word),
  );
}

/** In `token: string` and `secret = readSecret()`, what follows the word is no secret. */
export function isDeclaration(text: string, syntax: Span[], { label, start, end }: Finding): boolean {
  if (label !== 'SECRET' || !/[:=] $/.test(text.slice(Math.max(0, start - 2), start))) return false;
  return IDENTIFIER.test(text.slice(start, end)) && syntax.some((span) => span.start < start && start < span.end);
}
