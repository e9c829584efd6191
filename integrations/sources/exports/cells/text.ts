import { stripVTControlCharacters } from 'node:util';
import { cutTo } from '../../../../domain/storable.js';
import { EXPORT_LIMITS } from '../limits.js';
import { type Cell, filled, type Row } from '../tables/table.js';

/** What most cells hold, and `visible` would give back as it is. */
const PLAIN = /^[!-~]+(?: [!-~]+)*$/;

function visible(text: string): string {
  return stripVTControlCharacters(text.trim().slice(0, 4 * EXPORT_LIMITS.nameCharacters))
    .replace(/[\u200b\ufeff\u202a-\u202e\u2066-\u2069]|(?!\s)\p{Cc}/gu, '')
    .replace(/\s+/g, ' ')
    .normalize('NFC')
    .slice(0, EXPORT_LIMITS.nameCharacters)
    .replace(/\p{Cs}$/u, '')
    .trim();
}

/** One line of visible text, of bounded length. It is a copy: a slice would keep its whole file in memory. */
export function cleanText(cell: Cell | undefined): string {
  const text = String(cell ?? '');
  const isPlain = text.length <= EXPORT_LIMITS.nameCharacters && PLAIN.test(text);
  return Buffer.from(isPlain ? text : visible(text)).toString();
}

/** Text for a number or date parser: lower case, ordinary digits, and one kind of dash. */
export function plainText(cell: Cell | undefined): string {
  return cleanText(cell)
    .normalize('NFKC')
    .replace(/[‐-―−]/g, '-')
    .toLowerCase();
}

/** A title without its case and punctuation, so that `Billable?` and `billable` are one. */
export function titleKey(cell: Cell | undefined): string {
  return plainText(cell)
    .replaceAll('&', ' and ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** A cell as a message shows it. */
export function quote(cell: Cell | undefined): string {
  const text = cleanText(cell);
  return `"${text.length > 60 ? `${cutTo(text, 60)}…` : text}"`;
}

/** A row as one line of text. A title that was saved without quotes is parted at its commas. */
export function lineOf(row: Row): string {
  return cleanText(filled(row).slice(0, 8).map(cleanText).join(', '));
}
