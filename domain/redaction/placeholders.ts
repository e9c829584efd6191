import type { Span } from './contract.js';

/** What a placeholder can stand for. `TEXT` is input that itself looks like a placeholder. */
const LABELS = [
  'PERSON',
  'CLIENT',
  'PROJECT',
  'ORG',
  'NAME',
  'EMAIL',
  'PHONE',
  'ADDRESS',
  'URL',
  'HANDLE',
  'ID',
  'SECRET',
  'TEXT',
] as const;
export type Label = (typeof LABELS)[number];

export interface Finding extends Span {
  label: Label;
  /** The full name of what it is a form of, where that is known. */
  entity?: string;
}

/** The words of the private details that a conversation has masked so far. */
export type Echoes = ReadonlyMap<string, Label>;

/** Tells a model how to read placeholders. It is sent as it is: masking would hide its examples. */
export const PLACEHOLDER_GUIDE =
  'Names and private details are replaced by placeholders in square brackets, such as [CLIENT_0]. ' +
  'A small letter marks another spelling of the same one: [CLIENT_0b] is [CLIENT_0]. ' +
  'Copy a placeholder exactly, brackets included, wherever you mean it. Never invent one or guess what it hides.';

const BODY = String.raw`[A-Z]{2,20}\\?_\d{1,9}[a-z]{0,9}`;

/** Also with Markdown's escapes, which leave no doubt about what was meant. */
export const PLACEHOLDER = new RegExp(String.raw`(\[${BODY}\]|\\\[${BODY}\\\])`, 'g');

const ANY = LABELS.join('|');
const PARTY = 'Person|Client|Project|Org';
const NUMBER = String.raw`\d{1,9}[a-zA-Z]?`;

/** What is left of a placeholder that a model copied badly. Keys such as `client_30d` are not among them. */
const MANGLED = new RegExp(
  [
    PLACEHOLDER.source,
    String.raw`\[ ?(?:${ANY})(?:[\\_ -]{1,2}[A-Z]{1,12})?[\\_ ]{0,3}\]`,
    String.raw`\[ ?(?:${ANY}|${PARTY}|Name|${ANY.toLowerCase()})[\\_ #-]{0,3}${NUMBER}(?: ?\])?`,
    String.raw`(?<![A-Za-z\d])(?:${ANY}|${PARTY}|Name)\\?_${NUMBER}\]?`,
    String.raw`\b(?:${PARTY}|${PARTY.toUpperCase()})[ -]?\d{1,2}[a-z]?\b(?![.,]\d|%| (?:days?|hours?|weeks?|months?)\b)`,
    String.raw`\b(?:${ANY.toLowerCase()})_${NUMBER}\]`,
    String.raw`\[(?:${ANY})\\?_`,
  ].join('|'),
  'g',
);

export function looksMangled(text: string): boolean {
  return text.search(MANGLED) >= 0;
}

/** The parts of a stretch of input that restoring would take for placeholders. What they leave holds none. */
export function findLookalikes(text: string, { start, end }: Span): Finding[] {
  const stretch = text.slice(start, end);
  if (!looksMangled(stretch)) return [];
  const found = [...stretch.matchAll(MANGLED)].map(({ 0: { length }, index }) => ({
    start: start + index,
    end: start + index + length,
  }));
  // Cutting one out can uncover another at its edge.
  const uncovers = gapsBetween(found, { start, end }).some((gap) => looksMangled(text.slice(gap.start, gap.end)));
  return (uncovers ? [{ start, end }] : found).map((span) => ({ ...span, label: 'TEXT' }));
}

/** `spans` are in order and apart. There is one gap before each, and one after the last. */
export function gapsBetween(spans: Span[], whole: Span): Span[] {
  return [...spans, { start: whole.end }].map(({ start }, index) => ({
    start: spans[index - 1]?.end ?? whole.start,
    end: start,
  }));
}
