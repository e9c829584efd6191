import { refuseRow, SAVE_AS_UTF8 } from '../refusal.js';
import { type Cell, type Row, UNCALCULATED } from '../tables/table.js';
import { cleanText, quote } from './text.js';

export interface Column {
  index: number;
  title: string;
}

/** Null for an empty cell or a missing column. A cell that holds something else refuses the table. */
export type Read<Value> = (row: Row, column: Column | undefined) => Value | null;

const CACHE_SIZE = 100_000;

/** Exports repeat their values, so each is parsed once, and equal names share one string. `parse` fails with undefined. */
export function columnReader<Value>(
  expected: string,
  parse: (cell: Cell, line: number) => Value | null | undefined,
): Read<Value> {
  const cache = new Map<Cell, Value | null>();
  const parseNew = (cell: Cell, row: Row, column: Column): Value | null => {
    const value = cleanText(cell) === '' ? null : parse(cell, row.line);
    if (value === undefined) refuseCell(row, column, expected);
    if (cache.size < CACHE_SIZE) cache.set(cell, value);
    return value;
  };
  // Comparing with the last cell is cheaper than hashing, and a date or a currency seldom changes between rows.
  let lastCell: Cell = '';
  let lastValue: Value | null = null;
  return (row, column) => {
    const cell = column && row.cells[column.index];
    if (!column || cell === undefined || cell === '') return null;
    if (cell !== lastCell) {
      const known = cache.get(cell);
      lastValue = known === undefined ? parseNew(cell, row, column) : known;
      lastCell = cell;
    }
    return lastValue;
  };
}

function refuseCell(row: Row, column: Column, expected: string): never {
  const cell = row.cells[column.index];
  if (cell === UNCALCULATED) {
    refuseRow(
      row.line,
      `${column.title} holds a formula with no saved result. Open the file in a spreadsheet and save it.`,
    );
  }
  if (String(cell).includes('\ufffd')) {
    refuseRow(
      row.line,
      `${quote(cell)} has characters that were lost, as the file's encoding is not UTF-8. ${SAVE_AS_UTF8}`,
    );
  }
  const fix = row.unterminated
    ? 'The file may be cut short: export it again.'
    : 'Correct it, or export the file again.';
  refuseRow(row.line, `${quote(cell)} under ${column.title} is not ${expected}. ${fix}`);
}

/** For a cell that must not be empty. */
export function required<Value>(read: Read<Value>, row: Row, column: Column | undefined): Value {
  return read(row, column) ?? refuseRow(row.line, `${column?.title} is empty. Fill it in, or remove the row.`);
}
