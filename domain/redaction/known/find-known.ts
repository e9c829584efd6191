import type { Strictness } from '../contract.js';
import type { Finding } from '../placeholders.js';
import { piecesOf, type Word } from '../text/words.js';
import { isTerm, LISTED, rarity } from '../words/lexicon.js';
import { isTheName } from './is-the-name.js';
import { type Branch, type Meaning, type NameIndex, STEM_LENGTH } from './name-index.js';

/** What may stand between the words of one name, beside what its own spelling has there. */
const JOINS = /^[^|{}"]{0,80}$/;

interface Match {
  last: number;
  branch: Branch;
}

/** Each form that starts at this word, longest first. */
function matchesAt(root: Branch, words: Word[], first: number): Match[] {
  const matches: Match[] = [];
  let branch = root.next?.get(words[first]?.key ?? '');
  for (let last = first; branch; ) {
    const { meaning, kept, next } = branch;
    const gaps = meaning || kept ? words.slice(first + 1, last + 1).map(({ gap }) => gap) : undefined;
    if (gaps?.every((gap) => JOINS.test(gap) || meaning?.entity?.includes(gap))) matches.unshift({ last, branch });
    last += words[last + 1]?.key === 'and' && !next?.has('and') ? 2 : 1;
    branch = next?.get(words[last]?.key ?? '');
  }
  return matches;
}

/** In "Stone, Will Stone", the surname-first form would take the first word of the whole name that follows. */
function cutsIntoNext(root: Branch, words: Word[], { last, branch }: Match): boolean {
  if (branch.kept || branch.meaning?.whole) return false;
  return matchesAt(root, words, last).some((next) => next.last > last && next.branch.meaning?.whole);
}

/** Takes in what the full name has before its first word and after its last, such as the stop of "Co.". */
function findingOf(text: string, start: number, end: number, { label, entity, whole }: Meaning): Finding {
  const at = whole && entity ? start - entity.indexOf(text.slice(start, end)) : -1;
  const exact = entity !== undefined && at >= 0 && at <= start && text.startsWith(entity, at);
  return exact ? { start: at, end: at + entity.length, label, entity } : { start, end, label, entity };
}

/** A name inside a longer word: `getAcmeTotal`, `priya2026`, `pnatarajan`, or with an ending of its language. */
function findInside({ root, stems }: NameIndex, word: Word): Finding[] {
  const meaningOf = (key: string): Meaning | undefined => {
    const { meaning, kept } = root.next?.get(key) ?? {};
    return meaning && (meaning.whole || !kept) ? meaning : undefined;
  };
  const pieces = /^.+[\p{Lu}\d]|^\d/u.test(word.text) ? piecesOf(word) : [word];
  return pieces.flatMap(({ start, end, key }): Finding[] => {
    let meaning = pieces.length > 1 ? meaningOf(key) : undefined;
    if (meaning?.doubt !== 'none') meaning = undefined;
    if (!meaning && (rarity(key) <= LISTED || isTerm(key))) return [];
    for (let at = 0; !meaning && at <= key.length - STEM_LENGTH; at++) {
      const form = stems.get(key.slice(at, at + STEM_LENGTH))?.find((each) => key.startsWith(each, at));
      meaning = form ? meaningOf(form) : undefined;
    }
    // The longer word may be someone else's name, so it is not shown as the same entity.
    return meaning ? [{ start, end, label: meaning.label, entity: meaningOf(key)?.entity }] : [];
  });
}

/** "Fern-\nhill", as a page of print breaks it, and "Fern hill". */
function brokenAt({ root }: NameIndex, word: Word, after: Word | undefined): Meaning | undefined {
  if (!after || (word.key.length + after.key.length < 8 && !after.gap.includes('\n'))) return undefined;
  const { meaning, kept } = (/^[-\s*]{1,8}$/.test(after.gap) && root.next?.get(word.key + after.key)) || {};
  return meaning?.doubt === 'none' && !kept ? meaning : undefined;
}

/** Finds the organization's own names, and settles the words that its owner wants left. */
export function findKnown(index: NameIndex, text: string, words: Word[], strictness: Strictness): Finding[] {
  const findings: Finding[] = [];
  if (!index.root.next) return findings;
  for (let first = 0; first < words.length; first++) {
    const word = words[first] as Word;
    if (word.settled) continue;
    const isName = (last: number, { meaning, kept }: Branch): boolean =>
      meaning !== undefined && (meaning.whole || !kept) && isTheName({ words, first, last }, meaning, strictness);
    const matches = matchesAt(index.root, words, first).filter(
      ({ last, branch }) => branch.kept || isName(last, branch),
    );
    const match = matches.find((each) => !cutsIntoNext(index.root, words, each)) ?? matches[0];
    const meaning = match
      ? isName(match.last, match.branch) && match.branch.meaning
      : brokenAt(index, word, words[first + 1]);
    const last = match?.last ?? first + 1;

    if (meaning) {
      findings.push(findingOf(text, word.start, (words[last] as Word).end, meaning));
      // A longer name may start inside this one, and reach past it.
      if (last > first && !meaning.whole) continue;
      first = last;
    } else if (match) {
      for (const each of words.slice(first, last + 1))
        each.settled = last === first || !index.root.next.get(each.key)?.meaning;
    } else {
      for (const finding of findInside(index, word)) findings.push(finding);
    }
  }
  return findings;
}
