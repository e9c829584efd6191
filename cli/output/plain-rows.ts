import { printable } from '../../domain/report/tokens.js';
import { layOutTable } from './terminal-table.js';

/** A table with one line for each row, however long, so that it can be piped. */
export function printRows(header: string[], rows: string[][]): void {
  const table = { header, rows: rows.map((row) => row.map(printable)), rightAligned: [], dim: String };
  console.log(rows.length > 0 ? layOutTable(table, Number.MAX_SAFE_INTEGER).join('\n') : 'There are none.');
}
