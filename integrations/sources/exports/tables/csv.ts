import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Papa from 'papaparse';
import { EXPORT_LIMITS } from '../limits.js';
import { EXPORT_AGAIN, refuse, refuseRow, SAVE_AS_UTF8 } from '../refusal.js';
import { type Breathe, isBlank, type Row, type Table } from './table.js';

const DELIMITERS = [',', ';', '\t', '|'];
const HEAD_CHARACTERS = 200_000;
/** Small enough that the rows of a part are garbage before the collector has to move them. */
const PART_CHARACTERS = 32_000;

/** The file as a table under each delimiter, the likeliest first. Title rows mislead a guess made from counts alone. */
export function csvTables(name: string, bytes: Uint8Array, breathe: Breathe): Table[] {
  const text = legacyHookDecode(bytes, 'utf-8').replace(/\r(?!\n)/g, '\n');
  const start = text.slice(0, HEAD_CHARACTERS);
  if (start.split('\0').length > start.length / 20 + 2) refuse(`It is not a CSV or XLSX file. ${SAVE_AS_UTF8}`);
  return DELIMITERS.map((delimiter) => tableOf(name, text, delimiter, breathe)).sort((a, b) => score(b) - score(a));
}

function score({ head }: Table): number {
  return head.filter((row) => row.cells.length > 1 && row.cells.length === head.at(-1)?.cells.length).length;
}

function tableOf(name: string, text: string, delimiter: string, breathe: Breathe): Table {
  const start = text.slice(0, HEAD_CHARACTERS);
  const padded = start.includes(`${delimiter} "`);
  const unpad = (part: string): string => (padded ? withoutSpaceBeforeQuotes(part, delimiter) : part);
  const head = parsePart(unpad(start), delimiter, 1).filter(hasContent).slice(0, EXPORT_LIMITS.headRows);
  return { name, delimiter, head, scan: (visit) => scan(unpad(text), delimiter, visit, breathe) };
}

/** The parser takes a quote for text unless it follows the delimiter at once. */
function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  return text.replace(new RegExp(`(^|[${delimiter}\\n]) *("[^"]*(?:""[^"]*){0,5000}")`, 'g'), '$1$2');
}

/** Parses a part at a time, so that the rows of a large file are never all in memory. */
async function scan(text: string, delimiter: string, visit: (row: Row) => void, breathe: Breathe): Promise<void> {
  let offset = 0;
  let line = 1;
  let size = PART_CHARACTERS;
  while (true) {
    const part = text.slice(offset, offset + size);
    const rows = parsePart(part, delimiter, line);
    const atEnd = offset + part.length === text.length;
    const unfinished = atEnd ? undefined : rows.pop();
    if (unfinished?.offset === 0 && size === EXPORT_LIMITS.rowCharacters) {
      refuseRow(line, `a quote is never closed, or the row is over ${size} characters long. ${EXPORT_AGAIN}`);
    }
    if (line > EXPORT_LIMITS.lines) refuse(`It has over ${EXPORT_LIMITS.lines} lines, which is the limit.`);
    size = unfinished?.offset === 0 ? EXPORT_LIMITS.rowCharacters : PART_CHARACTERS;
    const last = rows.at(-1);
    if (atEnd && last) last.unterminated = !text.endsWith('\n');
    for (const row of rows) {
      if (row.badQuotes)
        refuseRow(row.line, `a quote is not closed, so the file is cut short or damaged. ${EXPORT_AGAIN}`);
      if (hasContent(row)) visit(row);
    }
    if (!unfinished) return;
    offset += unfinished.offset;
    line = unfinished.line;
    await breathe();
  }
}

interface ParsedRow extends Row {
  offset: number;
  badQuotes: boolean;
}

function parsePart(part: string, delimiter: string, firstLine: number): ParsedRow[] {
  const rows: ParsedRow[] = [];
  let line = firstLine;
  let offset = 0;
  let lineEnd = part.indexOf('\n');
  Papa.parse<string[]>(part, {
    delimiter,
    // A carriage return stays on the last cell and is trimmed with its spaces, so line ends may be mixed.
    newline: '\n',
    step: ({ data, errors, meta }) => {
      rows.push({ cells: data, line, offset, badQuotes: errors.length > 0, unterminated: false });
      offset = meta.cursor;
      for (; lineEnd !== -1 && lineEnd < offset; lineEnd = part.indexOf('\n', lineEnd + 1)) line += 1;
    },
  });
  return rows;
}

function hasContent(row: Row): boolean {
  return !row.cells.every(isBlank);
}
