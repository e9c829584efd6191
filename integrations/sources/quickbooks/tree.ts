import type { Column } from '../exports/cells/column.js';
import { EXPORT_LIMITS } from '../exports/limits.js';
import { checkTotal, type Line, sumOf, withoutTotalColumn } from '../exports/quickbooks/figures.js';
import type { Node } from '../exports/quickbooks/tree.js';
import { refuse } from '../exports/refusal.js';
import { amountIn, type Cells, nameIn, type Report, type Row, rowsBelow } from './report.js';

/** Gives each row that it is handed the next number, as the report would be printed. */
export function lineReader(columns: Column[]): (cells: Cells) => Line {
  let line = 0;
  return (cells) => {
    const row = { line: ++line, cells: [] };
    const label = nameIn(cells);
    const figures = columns.map((column) => amountIn(cells, column, row.line));
    return { label, row, figures, bare: columns.every(({ index }) => !cells[index]?.value) };
  };
}

/**
 * A report as the tree that an export is read into, with a section's `group` as its key. A parent account's own
 * postings are in its header. Each section is checked against its summary, and each row against `totalColumn`.
 * A row that only states a result, such as Net Income, has a `total` and no sums.
 */
export function readTree(report: Report, columns: Column[], totalColumn?: Column): Node[] {
  const all = totalColumn ? [...columns, totalColumn] : columns;
  const read = lineReader(all);
  function lineOf(cells: Cells): Line {
    const line = read(cells);
    return totalColumn ? (withoutTotalColumn({ columns: all, lines: [line], currency: null }).lines[0] as Line) : line;
  }

  function nodeOf(row: Row, depth: number): Node {
    if (depth > EXPORT_LIMITS.reportDepth)
      refuse(`Its rows nest over ${EXPORT_LIMITS.reportDepth} deep, which is the limit.`);
    const head = row.Header?.ColData ?? row.ColData;
    const own = head && lineOf(head);
    const children = rowsBelow(row).map((child) => nodeOf(child, depth + 1));
    const total = row.Summary ? lineOf(row.Summary.ColData) : null;
    const line =
      own ?? (total && { ...total, figures: sumOf([], columns.length) }) ?? refuse('It has a row without cells.');
    const sums = sumOf([line.figures, ...children.map((child) => child.sums)], columns.length);
    if (total && (own || children.length > 0)) checkTotal(total, sums, columns);
    return { ...line, key: row.group ?? '', children, sums, total, depth };
  }
  return report.Rows.Row.map((row) => nodeOf(row, 1));
}
