import type { KnownName, Span } from './contract.js';
import { findKnown } from './known/find-known.js';
import { indexNames } from './known/name-index.js';
import type { Finding } from './placeholders.js';
import { findAddresses } from './rules/addresses.js';
import { findEchoes } from './rules/echoes.js';
import { findFigures, findLongNumbers } from './rules/numbers.js';
import { findShapes } from './rules/shapes.js';
import { findStrangers } from './rules/strangers.js';
import { findSyntax, isDeclaration, programWords } from './rules/syntax.js';
import { withoutEscapes } from './text/unescape.js';
import { spansOf, type Word, wordsIn, wordsOf } from './text/words.js';
import type { Detector } from './vault.js';
import { PRODUCTS } from './words/business.js';
import { isAcronym } from './words/lexicon.js';

const REFERENCE = /\{[a-z][a-z\d_.]{0,200}\}/g;
/** A file's name is no key. */
const KEY = /(?<![\w-])[a-z][a-z\d]*_[a-z\d_]+(?![\w-]|\.(?:pdf|csv|xlsx?|docx?|pptx?|txt|png|jpg|zip|md)\b)/g;

/** Where two overlap, the earlier keeps its part and the later the rest, so that nothing found is left bare. */
function apart(findings: Finding[]): Finding[] {
  const kept: Finding[] = [];
  for (const finding of findings.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || finding.start >= last.end) kept.push(finding);
    else if (finding.end > last.end) {
      if (last.label === finding.label && !last.entity) last.end = finding.end;
      else kept.push({ ...finding, start: last.end });
    }
  }
  return kept;
}

/** A second detector does not know references, figures and terms, which must survive it too. */
function mayBeFlagged({ key, settled, figure, inside }: Word): boolean {
  return !settled && !figure && inside !== 'reference' && !isAcronym(key) && !PRODUCTS.has(key);
}

/** The rules, from the surest to the broadest. Each leaves alone the words that an earlier one settled. */
export function createDetector(names: KnownName[], neverMasked: string[] = []): Detector {
  const index = indexNames(names, neverMasked);

  return (input, strictness, found, echoes = new Map()) => {
    const { text, origin } = withoutEscapes(input);
    const inInput = <Found extends Span>(span: Found): Found => ({
      ...span,
      start: origin(span.start),
      end: origin(span.end),
    });
    const words = wordsOf(text);
    const figures = findFigures(text);
    const references = spansOf(text, REFERENCE);
    for (const word of wordsIn(words, figures)) word.figure = true;
    for (const word of wordsIn(words, spansOf(text, KEY))) word.inside = 'key';
    for (const word of wordsIn(words, references)) word.inside = 'reference';
    const settle = (findings: Finding[]): Finding[] => {
      for (const word of wordsIn(words, findings)) word.settled = true;
      return findings;
    };

    const referenceAt = new Set(references.map(({ start }) => start + 1));
    const syntax = strictness === 'code' ? findSyntax(text) : [];
    const isReference = ({ start, label }: Finding): boolean => label === 'URL' && referenceAt.has(start);
    const shapes = settle(findShapes(text).filter((each) => !isReference(each) && !isDeclaration(text, syntax, each)));
    const known = settle(findKnown(index, text, words, strictness));
    const numbers = findLongNumbers(text, figures);
    const addresses = findAddresses(text, words, strictness);
    const findings = [known, shapes, settle(addresses), settle(numbers)].flat();
    if (strictness === 'names') return apart(findings).map(inInput);

    const placed = found.length > 0 ? words.map(inInput) : [];
    const touched = new Set(wordsIn(placed, found));
    const flagged = new Set(words.filter((word, at) => touched.has(placed[at] as Word) && mayBeFlagged(word)));
    const spared = programWords(words, syntax).filter((word) => !word.settled && !flagged.has(word));
    for (const word of spared) word.settled = true;
    const strangers = settle(findStrangers(words, flagged));
    for (const word of spared) word.settled = false; // One may still echo what was masked elsewhere.
    return apart(findings.concat(strangers, findEchoes(words, echoes))).map(inInput);
  };
}
