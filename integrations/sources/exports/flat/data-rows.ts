import { Decimal } from 'decimal.js';
import type { Column, Read } from '../cells/column.js';
import { plainText } from '../cells/text.js';
import { EXPORT_LIMITS } from '../limits.js';
import { EXPORT_AGAIN, refuse, refuseRow } from '../refusal.js';
import { type Cell, filled, isBlank, type Row, type Table } from '../tables/table.js';
import type { Header } from './header.js';
import { shapeCheck } from './row-shape.js';

/** A column that a totals row may sum. */
export interface Summed {
  column: Column | undefined;
  read: Read<number>;
}

const TOTAL = /^\s*(grand )?(totals?|sum)( hours| budget)?\s*:?\s*$/i;
const WORDS_OR_DATE = /\p{L}{4}|@|\d[/-]\d+[/-]\d/u;
const FOOTER =
  /^(```|(generated|exported|printed|created|downloaded|report generated)( (on|at|by|from|with)\b|:| \d)|(source|notes?):|page \d|end of (report|file)|\d+ (rows|records|entries))/;
/** Trackers round their totals to the hundredth. */
const ROUNDING = 0.01;

/**
 * Visits each row of data. A row that is cut short or too long refuses the table, as does a wrong total.
 * `typed` is for lists that people keep by hand.
 */
export async function eachDataRow(
  table: Table,
  header: Header<string>,
  { sums = [], typed = false }: { sums?: Summed[]; typed?: boolean },
  visit: (row: Row) => void,
): Promise<void> {
  const shape = shapeCheck(table, header, typed);
  let total: Row | undefined;
  let count = 0;
  await scanBody(table, header, (row) => {
    if (total) refuseRow(total.line, 'a total has more rows below it. Export the entries without groups or subtotals.');
    if (isTotal(row, header, sums)) {
      total = row;
      return;
    }
    count += 1;
    if (count > EXPORT_LIMITS.records)
      refuse(`It has over ${EXPORT_LIMITS.records} rows, which is the limit. Export a shorter period.`);
    shape(row, count);
    visit(row);
  });
  if (total) await checkTotal(table, header, sums, total);
}

/** Leaves out what is above the header, repeats of it, and notes at the end. */
async function scanBody(table: Table, { row: header, all }: Header<string>, visit: (row: Row) => void): Promise<void> {
  const [first = 0, second = 0] = all.map(({ index }) => index);
  let footer: Row | undefined;
  await table.scan((row) => {
    const { cells } = row;
    if (row.line <= header.line) return;
    if (cells[first] === header.cells[first] && all.every(({ index, title }) => String(cells[index]).trim() === title))
      return;
    if ((isBlank(cells[second]) || cells.length < all.length) && isFooter(row)) footer ??= row;
    else if (footer) refuseRow(footer.line, 'a note stands among the rows of data. Remove it.');
    else visit(row);
  });
}

function isFooter(row: Row): boolean {
  return filled(row).length === 1 && FOOTER.test(plainText(filled(row)[0]));
}

/** A row of numbers under the word Total, or of nothing but sums. A client may be called Total, but its row has more text. */
function isTotal(row: Row, header: Header<string>, sums: Summed[]): boolean {
  const first = row.cells.findIndex((cell) => !isBlank(cell));
  if (TOTAL.test(String(row.cells[first])))
    return filled(row)
      .slice(1)
      .every((cell) => !WORDS_OR_DATE.test(String(cell)));
  if (first === header.all[0]?.index) return false;
  const isSum = (cell: Cell, index: number): boolean =>
    /\d/.test(String(cell)) && sums.some(({ column }) => column?.index === index);
  return row.cells.every((cell, index) => isBlank(cell) || isSum(cell, index));
}

async function checkTotal(table: Table, header: Header<string>, sums: Summed[], total: Row): Promise<void> {
  const stated = sums
    .filter(({ column, read }) => read(total, column) !== null)
    .map((summed) => ({ ...summed, sum: new Decimal(0) }));
  await scanBody(table, header, (row) => {
    if (row.line < total.line) for (const each of stated) each.sum = each.sum.plus(each.read(row, each.column) ?? 0);
  });
  for (const { column, read, sum } of stated) {
    const figure = read(total, column) ?? 0;
    if (sum.minus(figure).abs().gte(ROUNDING)) {
      refuseRow(
        total.line,
        `the total of ${column?.title} is ${figure.toFixed(2)}, but the rows add up to ${sum.toFixed(2)}. ${EXPORT_AGAIN}`,
      );
    }
  }
}
