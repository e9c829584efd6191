import { Fault } from '../errors.js';
import type { Restored, Span, Strictness, Vault } from './contract.js';
import {
  type Echoes,
  type Finding,
  findLookalikes,
  gapsBetween,
  type Label,
  looksMangled,
  PLACEHOLDER,
} from './placeholders.js';

/** In UTF-16 units. */
export const LONGEST_TEXT = 1_000_000;

/** Gives what to mask, in order and apart. */
export type Detector = (text: string, strictness: Strictness, found: Span[], echoes?: Echoes) => Finding[];

/** Known names, emails and links are found wherever they stand. These are found by their surroundings. */
const ECHOING = new Set(['SECRET', 'ID', 'PHONE', 'ADDRESS', 'NAME']);

export function refuseLongText({ length }: string): void {
  if (length > LONGEST_TEXT) throw new Fault('invalid', `A text to mask may have ${LONGEST_TEXT} characters at most.`);
}

export function wordsToEcho(text: string): string[] {
  return text.match(/[\p{L}\p{N}\p{M}]{3,}/gu) ?? [];
}

/** The words of a vault's entries that would not be known again without their surroundings. */
export function echoesOf(entries: [string, string][]): [word: string, label: Label][] {
  return entries.flatMap(([placeholder, original]) => {
    const label = placeholder.slice(1, placeholder.indexOf('_')) as Label;
    return ECHOING.has(label) ? wordsToEcho(original).map((word): [string, Label] => [word, label]) : [];
  });
}

/** Nothing for 0, then b, c … z, ba, bb. */
function letters(form: number): string {
  return form === 0 ? '' : letters(Math.floor(form / 26)) + String.fromCharCode(97 + (form % 26));
}

/** `[CLIENT_3]` is an entity's full name, and `[CLIENT_3b]` the next other form of it that was met. */
export function createVault(detect: Detector, entries: [string, string][] = []): Vault {
  const originals = new Map<string, string>();
  const placeholders = new Map<string, string>();
  /** How many placeholders each label has numbered, and how many other forms each of those has. */
  const counts = new Map<string, number>();
  const echoes = new Map<string, Label>();
  const next = (series: string): number => (counts.get(series) ?? 0) + 1;

  function keep(placeholder: string, original: string): string {
    const [, stem, label, form] = /^\[(([A-Z]+)_\d+)([a-z]*)\]$/.exec(placeholder) ?? [];
    if (!stem || !label || originals.has(placeholder)) throw new Error('The stored placeholders are damaged.');
    counts.set(form ? stem : label, next(form ? stem : label));
    originals.set(placeholder, original);
    placeholders.set(original, placeholder);
    for (const [word, kind] of echoesOf([[placeholder, original]])) echoes.set(word, kind);
    return placeholder;
  }

  function placeholderFor(original: string, { label, entity = original }: Finding): string {
    const known = placeholders.get(original);
    if (known) return known;
    const full = placeholders.get(entity) ?? keep(`[${label}_${next(label)}]`, entity);
    const stem = full.replace(/^\[|[a-z]*\]$/g, '');
    return entity === original ? full : keep(`[${stem}${letters(next(stem))}]`, original);
  }

  function restore(text: string): Restored {
    const pieces = text.split(PLACEHOLDER);
    for (const [index, piece] of pieces.entries()) {
      if (index % 2 === 0) {
        if (looksMangled(piece)) return { problem: 'A placeholder was not copied exactly, with both its brackets.' };
        continue;
      }
      const original = originals.get(piece.replaceAll('\\', ''));
      if (original === undefined) return { problem: 'The text has a placeholder that was never given.' };
      pieces[index] = original;
    }
    return { text: pieces.join('') };
  }

  for (const [placeholder, original] of entries) keep(placeholder, original);
  return {
    mask(text, strictness, found = []) {
      refuseLongText(text);
      const detected = detect(text, strictness, found, echoes);
      const findings = gapsBetween(detected, { start: 0, end: text.length }).flatMap((gap, index) =>
        findLookalikes(text, gap).concat(detected[index] ?? []),
      );
      const pieces = findings.map(
        (finding, index) =>
          text.slice(findings[index - 1]?.end ?? 0, finding.start) +
          placeholderFor(text.slice(finding.start, finding.end), finding),
      );
      return {
        text: pieces.join('') + text.slice(findings.at(-1)?.end ?? 0),
        spans: findings.map(({ start, end }) => ({ start, end })),
      };
    },
    restore,
    entries: () => [...originals],
  };
}
