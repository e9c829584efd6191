import { escapeMarkdown, linkPassage, type PassageAddress } from '../report/markdown.js';
import { placeIn, type TextPart, visibleLine } from './text.js';
import { excerptOf } from './words.js';

const LONGEST_NAME = 100;
const QUOTED = 'quoted and not checked';
const BY_OCR = ', read from a picture';
const QUOTES = /\n\nFrom \[(?:\\.|[^\]\\])*\]\(passage:[^\n]*\n\n> [^\n]*/g;

/** A passage that a search found. */
export interface Hit extends TextPart, PassageAddress {
  name: string;
  kind: string;
}

/** Mail and chat programs make a link of a bare address, which would then seem to come from the employee. */
function withoutAddresses(text: string): string {
  return text.replace(/\b(?:[a-z][a-z+]{1,20}:\/\/|www\.|[\w-]{1,63}\.[a-z]{2,20}\/)\S*/gi, '(address left out)');
}

/** A file's own words, as Markdown. Its figures are no facts, so only code prints them, and says whose they are. */
export function quoteOf(hit: Hit, query: string): string {
  const title = [visibleLine(hit.name, LONGEST_NAME), placeIn(hit.kind, hit)].filter(Boolean).join(', ');
  // A row's last figure must not run into the next row's first.
  const words = withoutAddresses(excerptOf(hit.text, query)).replace(/\s*\n\s*/g, ' / ');
  const link = linkPassage(withoutAddresses(title), hit);
  return `From ${link} (${QUOTED}${hit.scanned ? BY_OCR : ''}):\n\n> ${escapeMarkdown(words)}`;
}

export function withoutQuotes(answer: string): string {
  return answer.replace(QUOTES, '');
}
