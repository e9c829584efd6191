import { refuseRow } from '../refusal.js';
import { isBlank, type Row, type Table } from '../tables/table.js';
import type { Header } from './header.js';

/** Rows that must agree before their shape is taken for the file's rule. */
const ENOUGH_ROWS = 20;
const CENTS = /[.,]\d\d\s*$/;

/**
 * Refuses a row that is too long or was cut. Some programs and most people leave out the empty cells at the end of a
 * row, and the last line end too, so a row counts as cut only where it breaks the habit of all the rows before it.
 */
export function shapeCheck(
  { delimiter }: Table,
  { row: header, all }: Header<string>,
  typed: boolean,
): (row: Row, count: number) => void {
  const width = (all.at(-1)?.index ?? 0) + 1;
  let allFull = true;
  let allEndFilled = true;
  let allEndInCents = true;
  let amounts = 0;
  return ({ cells, line, unterminated }, count) => {
    if (delimiter === null) return;
    if (cells.length > header.cells.length && !cells.slice(header.cells.length).every(isBlank)) {
      refuseRow(
        line,
        `it has ${cells.length} cells under ${width} titles. Put quotes around a value that holds the separator.`,
      );
    }
    const full = cells.length >= width;
    const endFilled = !isBlank(cells[width - 1]);
    const inCents = allEndInCents && (!endFilled || CENTS.test(String(cells[width - 1])));
    const lostCells = allFull && !full;
    const lostEnd = (allEndFilled && !endFilled && count > ENOUGH_ROWS) || (allEndInCents && !inCents && amounts > 1);
    if (
      typed
        ? unterminated && lostCells && count > 1
        : (lostCells && count > ENOUGH_ROWS) || (unterminated && (lostCells || lostEnd))
    ) {
      const fix = typed ? 'Restore the rest or, if the row is whole, end it with a new line.' : 'Export it again.';
      refuseRow(line, `the file is cut short in the middle of this row. ${fix}`);
    }
    allFull &&= full;
    allEndFilled &&= endFilled;
    allEndInCents = inCents;
    if (endFilled) amounts += 1;
  };
}
