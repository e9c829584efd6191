import { mapStrings } from '../models/json.js';
import type { Json } from '../models/request.js';
import type { Person } from './erasure.js';

const plain = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
const withPlain = (letter: string): [string, string] => [letter, plain(letter).toLowerCase()];
const literal = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** The Latin letters that have accents, each with its plain form. */
const ACCENTED = [...Array(0x190).keys()]
  .flatMap((index) => [0xc0 + index, 0x1e00 + (index % 0x100)])
  .map((code) => withPlain(String.fromCodePoint(code)));

/** Between two words: as typed, in a file's name, in a link, or escaped in Markdown or JSON. */
const GAP = String.raw`(?:[\s_.+‐-―-]|%20|%5f|\\{1,2}[nrt_]){1,4}`;
const APOSTROPHE = "(?:['‘’]|%27|%E2%80%99)?";
/** Scripts that are written without spaces, where a name has no edge to look for. */
const UNSPACED = /[\p{Ideographic}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** Among many hashes, one will spell a short name by chance. */
const HASH = /^[\w-]{43}$/;

/** A letter with any accent or none, as it is or as a link encodes it. */
function letterPattern(letter: string, given: string): string {
  if (/['‘’]/.test(letter)) return APOSTROPHE;
  const all = [...ACCENTED, ...[...given.normalize('NFC')].map(withPlain)];
  const forms = [...new Set([letter, ...all.flatMap(([each, base]) => (base === letter.toLowerCase() ? each : []))])];
  const encoded = forms.map(encodeURIComponent).filter((each) => each.startsWith('%'));
  return `(?:${[`[${literal(forms.join(''))}]`, ...encoded].join('|')})(?:[\u0300-\u036f]|%CC%[0-9A-F]{2})*`;
}

function namePatterns(name: string): string[] {
  const parts = plain(name)
    .split(/\s*,\s*/)
    .reverse()
    .join(' ');
  const words = parts
    .split(/[\s_.‐-―-]+/)
    .filter(Boolean)
    .map((word) => [...word].map((letter) => letterPattern(letter, name)).join(''));
  if (words.length === 1) return words;
  const lastFirst = words.slice(1).map((_, at) => [words.slice(at + 1), words.slice(0, at + 1)]);
  return [words.join(GAP), ...lastFirst.map((halves) => halves.map((half) => half.join(GAP)).join(`(?:,|%2C)${GAP}`))];
}

/** Whether a word can begin after `before`, which may end in an escape of JSON's or of a link's. */
function beginsWord(before: string, match: string): boolean {
  if (/(?<!\\)\\$/.test(before) && /^[bfnrtu]/.test(match)) return false;
  return UNSPACED.test(match) || !/[\p{L}\p{N}]$/u.test(before) || /(?:\\[nrt]|%[0-9A-F]{2})$/i.test(before);
}

function wholeName(name: string): RegExp {
  const ending = UNSPACED.test(name) ? '' : String.raw`(?![\p{L}\p{N}])`;
  return new RegExp(`(?:${namePatterns(name).join('|')})${ending}`, 'giu');
}

const beginsAt = (text: string, at: number, match: string): boolean =>
  beginsWord(text.slice(Math.max(0, at - 3), at), match);

/** For a text, tells whether the stretch from `start` to `end` is part of one of these names. */
export function withinAnyOf(names: string[]): (text: string) => (start: number, end: number) => boolean {
  const patterns = names.map(wholeName);
  return (text) => {
    // Found only once it is asked, since most texts name nobody.
    let ends: Map<number, number> | undefined;
    const find = (): Map<number, number> => {
      const found = new Map<number, number>();
      for (const { 0: match, index } of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
        const end = index + match.length;
        if (!beginsAt(text, index, match)) continue;
        for (let at = index; at < end; at++) found.set(at, Math.max(end, found.get(at) ?? 0));
      }
      return found;
    };
    return (start, end) => {
      ends ??= find();
      return (ends.get(start) ?? 0) >= end;
    };
  };
}

export type Rewrite = (text: string) => string;

/**
 * Puts `standIn` wherever a text has the person's email or a whole name of theirs, whatever its case and accents. A
 * name of one word may be an everyday word too, so it counts only where it does not begin with a small letter.
 */
export function replacerOf({ names, email, others = [] }: Person, standIn: string): Rewrite {
  const withinOthers = withinAnyOf(others);
  const rules = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => ({ pattern: wholeName(name), isWord: !/\s/.test(name) }));
  const address =
    email &&
    new RegExp(
      String.raw`(?:(?<![\w.+-])|(?<=\\[nrt]|%20))${literal(email).replace('@', '(?:@|%40)')}(?![\w-]|\.\w)`,
      'gi',
    );

  const replace: Rewrite = (text) =>
    rules.reduce(
      (current, { pattern, isWord }) => {
        const isOthers = withinOthers(current);
        return current.replace(pattern, (match, at: number) => {
          if (!beginsAt(current, at, match) || (isWord && /^\p{Ll}/u.test(match))) return match;
          if (isOthers(at, at + match.length)) return match;
          return /\p{Ll}/u.test(match) && match === match.toLowerCase() ? standIn.toLowerCase() : standIn;
        });
      },
      address ? text.replace(address, `${standIn.toLowerCase()}@erased.invalid`) : text,
    );
  return (text) => (HASH.test(text) ? text : replace(text));
}

/** Those of `known` that are one of the names and more. What a source adds in brackets or after a bar makes nobody else. */
export function namesAround(names: string[], known: string[]): string[] {
  const remove = replacerOf({ names }, '');
  return known.filter((name) => {
    const rest = remove(name);
    return rest !== name && /\p{L}/u.test(rest) && /^[\p{L}\p{M}\s.,'‘’‐-―-]+$/u.test(name);
  });
}

/** The same value if no text in it changes, so that `!==` tells whether any did. */
export function rewriteJson(value: unknown, rewrite: Rewrite): unknown {
  let changed = false;
  const rewritten = mapStrings(value as Json, (text) => {
    const next = rewrite(text);
    changed ||= next !== text;
    return next;
  });
  return changed ? rewritten : value;
}
