export const FILE_KINDS = ['pdf', 'csv', 'xlsx', 'png', 'jpeg', 'gif', 'webp'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** A page of a PDF, a sheet of a workbook, or all of any other file. Also a passage of one. */
export interface TextPart {
  /** From 1. */
  page: number;
  sheet: string | null;
  /** Some of it was read by OCR, which can misread. */
  scanned: boolean;
  text: string;
}

/** About a screen of text: small enough to quote, and far below the size of the largest tsvector. */
const PASSAGE_CHARACTERS = 1200;

/** Leaves out what PostgreSQL refuses, what a terminal would obey, and what could hide a name from the redactor. */
export function visibleText(text: string): string {
  return text
    .replace(/\r\n?|[\f\v\u0085\u2028\u2029]/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]|(?![\u200c\u200d])\p{Cf}/gu, '')
    .normalize('NFC')
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** A name or title from outside, as one short line. */
export function visibleLine(text: string, most = 255): string {
  const characters = [...visibleText(text.slice(0, 10_000)).replace(/\s+/g, ' ')];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}

/** Where a passage that begins at `start` ends: after a line if it can, else after a word. */
function passageEnd(text: string, start: number): number {
  const window = text.slice(start, start + PASSAGE_CHARACTERS);
  if (start + window.length === text.length) return text.length;
  const gap = ['\n', ' '].map((mark) => window.lastIndexOf(mark)).find((index) => index > PASSAGE_CHARACTERS / 4);
  return start + (gap === undefined ? window.replace(/\p{Cs}$/u, '').length : gap + 1);
}

/** The passages of a page, joined, are its text. */
export function passagesOf(pages: TextPart[]): TextPart[] {
  const passages: TextPart[] = [];
  for (const page of pages)
    for (let start = 0; start < page.text.length; ) {
      const end = passageEnd(page.text, start);
      passages.push({ ...page, text: page.text.slice(start, end) });
      start = end;
    }
  return passages;
}

/** Such as `page 2` or `sheet Budget`. Null for a file that has neither. */
export function placeIn(kind: string | null, { page, sheet }: Pick<TextPart, 'page' | 'sheet'>): string | null {
  if (sheet) return `sheet ${sheet}`;
  return kind === 'pdf' ? `page ${page}` : null;
}

/** The portal's page of a file's text, from one passage on. */
export function filePath(attachmentId: string, position = 0): string {
  return `/files/${attachmentId}?from=${position}`;
}
