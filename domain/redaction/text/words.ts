import type { Span } from '../contract.js';
import { ABBREVIATIONS } from '../words/grammar.js';

export interface Word extends Span {
  text: string;
  /** Without case and accents. */
  key: string;
  shape: 'lower' | 'title' | 'upper' | 'number' | 'uncased';
  /** What stands between it and the word before. */
  gap: string;
  /** It opens a sentence, line, cell or quotation, so its capital says nothing. */
  opens: boolean;
  /** It is part of a reference such as `{cash.previous}`, or of a key such as `cash_cover`. */
  inside?: 'reference' | 'key';
  /** It is part of an amount, a date or a time. */
  figure?: boolean;
  /** An earlier rule has masked it, or an owner wants it left. */
  settled?: boolean;
}

/** These scripts put no space around a name, so each of their characters counts as a word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]`;
const WORD = new RegExp(String.raw`${UNSPACED}\p{M}*|(?:(?!${UNSPACED})[\p{L}\p{N}]\p{M}*)+`, 'gu');
const ASCII_WORD = /[A-Za-z\d]+/g;
const NOT_ASCII = /[^\t\n\r -~]/;
const PIECE = /\p{Lu}?[\p{Ll}\p{M}]+|(?:\p{Lu}\p{M}*)+(?!\p{Ll})|\p{N}+|[\p{L}\p{M}]+/gu;

const PLAIN_LETTERS: Record<string, string> = {
  ...{ ł: 'l', ø: 'o', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ς: 'σ', ʼ: '', ʻ: '' },
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th' },
};

export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  // Marks go first too, because normalizing a long run of them takes quadratic time.
  const bare = text.replace(/\p{M}/gu, '').normalize('NFKD').toLowerCase();
  return bare.replace(/[^a-z]/gu, (letter) => PLAIN_LETTERS[letter] ?? (/\p{M}/u.test(letter) ? '' : letter));
}

function shapeOf(text: string): Word['shape'] {
  if (/^\p{Ll}/u.test(text)) return 'lower';
  if (/^\p{N}/u.test(text)) return 'number';
  if (!/^[\p{Lu}\p{Lt}]/u.test(text)) return 'uncased';
  return text.length > 1 && !/\p{Ll}/u.test(text) ? 'upper' : 'title';
}

function opensAfter(before: Word | undefined, gap: string): boolean {
  if (!before) return true;
  if (gap === ' ') return false;
  if (
    /^\. ?$/.test(gap) &&
    !/['’]/.test(before.gap) &&
    (ABBREVIATIONS.has(before.key) || /^\p{Lu}$|^[b-z]$/u.test(before.text))
  )
    return false;
  return /[.!?:\n\r\t|"“•·>[—…]| [-–] |\p{Extended_Pictographic}/u.test(gap);
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: word, index } of text.matchAll(NOT_ASCII.test(text) ? WORD : ASCII_WORD)) {
    const before = words.at(-1);
    const gap = text.slice(before?.end ?? 0, index);
    words.push({
      start: index,
      end: index + word.length,
      text: word,
      key: fold(word),
      shape: shapeOf(word),
      gap,
      opens: opensAfter(before, gap),
      inside: undefined,
      figure: false,
      settled: false,
    });
  }
  return words;
}

/** The pieces of `getAcmeTotal2`. */
export function piecesOf({ text, start }: Word): (Span & { key: string })[] {
  return [...text.matchAll(PIECE)].map(({ 0: piece, index }) => ({
    start: start + index,
    end: start + index + piece.length,
    key: fold(piece),
  }));
}

export function isCapital(word: Word | undefined): boolean {
  return word?.shape === 'title' || word?.shape === 'upper';
}

/** The words that any of the spans touches. */
export function wordsIn(words: Word[], spans: Span[]): Word[] {
  const touched: Word[] = [];
  let at = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    for (let word = words[at]; word && word.start < end; word = words[++at]) if (word.end > start) touched.push(word);
  }
  return touched;
}

export function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ 0: { length }, index }) => ({ start: index, end: index + length }));
}
