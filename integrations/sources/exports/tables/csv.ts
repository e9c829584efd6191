import { Readable } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import Papa from 'papaparse';
import { EXPORT_LIMITS } from '../limits.js';
import { EXPORT_AGAIN, refuse, refuseRow, SAVE_AS_UTF8 } from '../refusal.js';
import { type Breathe, isBlank, type Row, type Table } from './table.js';

const DELIMITERS = [',', ';', '\t', '|'];
const HEAD_CHARACTERS = 200_000;
/** Small enough that the rows of a part are garbage before the collector has to move them. */
const PART_BYTES = 32_000;

/** The file as a table under each delimiter, the likeliest first. Title rows mislead a guess made from counts alone. */
export async function csvTables(name: string, bytes: Uint8Array, breathe: Breathe): Promise<Table[]> {
  let start = '';
  for await (const text of textOf(bytes)) {
    start += text;
    if (start.length >= HEAD_CHARACTERS) break;
  }
  if (start.split('\0').length > start.length / 20 + 2) refuse(`It is not a CSV or XLSX file. ${SAVE_AS_UTF8}`);
  const tables = DELIMITERS.map((delimiter): Table => {
    const dialect = { delimiter, padded: start.includes(`${delimiter} "`) };
    const head = parsePart(tidy(start, dialect), delimiter, 1, EXPORT_LIMITS.headRows).filter(hasContent);
    return { name, delimiter, head, scan: (visit) => scan(bytes, dialect, visit, breathe) };
  });
  // Decimal commas can part as many rows as the real delimiter does, which then gives more cells.
  return tables.sort((a, b) => score(b) - score(a) || cellsIn(b) - cellsIn(a));
}

function textOf(bytes: Uint8Array): AsyncIterable<string> {
  const parts = Array.from({ length: Math.ceil(bytes.length / PART_BYTES) }, (_, index) =>
    bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES),
  );
  return Readable.from(parts).pipe(new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: 3 }));
}

/** The most rows that have one number of columns. No single row sets that number: it may be a title or a footer. */
function score({ head }: Table): number {
  const widths = head.map(({ cells }) => cells.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((each) => each === width).length));
}

function cellsIn({ head }: Table): number {
  return head.reduce((count, { cells }) => count + cells.length, 0);
}

interface Dialect {
  delimiter: string;
  /** Whether a space follows the delimiter. */
  padded: boolean;
}

/** The parser knows one line end, and takes a quote for text unless it follows the delimiter at once. */
function tidy(part: string, { delimiter, padded }: Dialect): string {
  const text = part.replace(/\r(?=[^\n])/g, '\n');
  return padded ? text.replace(new RegExp(`(^|[${delimiter}\\n]) *("[^"]*(?:""[^"]*){0,5000}"?)`, 'g'), '$1$2') : text;
}

/** Parses a part at a time, so that neither the text nor the rows of a large file are ever all in memory. */
async function scan(bytes: Uint8Array, dialect: Dialect, visit: (row: Row) => void, breathe: Breathe): Promise<void> {
  const emit = (row: ParsedRow): void => {
    if (row.badQuotes)
      refuseRow(row.line, `a quote is not closed, so the file is cut short or damaged. ${EXPORT_AGAIN}`);
    if (hasContent(row)) visit(row);
  };
  let unfinished = '';
  let line = 1;
  for await (const text of textOf(bytes)) {
    const part = tidy(unfinished + text, dialect);
    const rows = parsePart(part, dialect.delimiter, line);
    const last = rows.pop();
    for (const row of rows) emit(row);
    unfinished = part.slice(last?.offset);
    line = last?.line ?? line;
    if (unfinished.length > EXPORT_LIMITS.rowCharacters) {
      refuseRow(
        line,
        `a quote is never closed, or the row is over ${EXPORT_LIMITS.rowCharacters} characters long. ${EXPORT_AGAIN}`,
      );
    }
    if (line > EXPORT_LIMITS.lines) refuse(`It has over ${EXPORT_LIMITS.lines} lines, which is the limit.`);
    await breathe();
  }
  for (const row of parsePart(unfinished.replace(/\r$/, '\n'), dialect.delimiter, line)) {
    emit({ ...row, unterminated: !/[\r\n]$/.test(unfinished) });
  }
}

interface ParsedRow extends Row {
  offset: number;
  badQuotes: boolean;
}

/** With `enough`, it stops after that many rows that have content. */
function parsePart(part: string, delimiter: string, firstLine: number, enough?: number): ParsedRow[] {
  const rows: ParsedRow[] = [];
  let line = firstLine;
  let offset = 0;
  let found = 0;
  let lineEnd = part.indexOf('\n');
  Papa.parse<string[]>(part, {
    delimiter,
    // A carriage return stays on the last cell and is trimmed with its spaces, so line ends may be mixed.
    newline: '\n',
    step: ({ data, errors, meta }, parser) => {
      const row = { cells: data, line, offset, badQuotes: errors.length > 0, unterminated: false };
      rows.push(row);
      if (enough && hasContent(row) && ++found === enough) parser.abort();
      offset = meta.cursor;
      for (; lineEnd !== -1 && lineEnd < offset; lineEnd = part.indexOf('\n', lineEnd + 1)) line += 1;
    },
  });
  return rows;
}

function hasContent(row: Row): boolean {
  return !row.cells.every(isBlank);
}
