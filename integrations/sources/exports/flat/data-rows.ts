import { Decimal } from 'decimal.js';
import type { Column, Read } from '../cells/cell-reader.js';
import { plainText } from '../cells/text.js';
import { EXPORT_LIMITS } from '../limits.js';
import { EXPORT_AGAIN, refuse, refuseRow } from '../refusal.js';
import { filled, isBlank, type Row, type Table } from '../tables/table.js';
import type { Header } from './header.js';

/** A column that a totals row may sum. */
export interface Summed {
  column: Column | undefined;
  read: Read<number>;
}

const TOTAL = /^\s*(grand )?(totals?|sum)( hours| budget)?\s*:?\s*$/i;
const FOOTER =
  /^(```|#|(generated|exported|printed|created|downloaded|report|source|notes?|page|end of)\b|\d+ (rows|records|entries))/;
/** Trackers round their totals to the hundredth. */
const ROUNDING = 0.01;

/** Visits each row of data. A row that is cut short or too long refuses the table, as does a wrong total. */
export async function eachDataRow(
  table: Table,
  header: Header<string>,
  sums: Summed[],
  visit: (row: Row) => void,
): Promise<void> {
  const shape = shapeCheck(table, header);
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
  const isSummed = (index: number): boolean => sums.some(({ column }) => column?.index === index);
  if (TOTAL.test(String(row.cells[first])))
    return filled(row)
      .slice(1)
      .every((cell) => !/\p{L}{4}|@|\d[/-]\d+[/-]\d/u.test(String(cell)));
  return (
    first !== header.all[0]?.index &&
    isSummed(first) &&
    row.cells.every((cell, index) => isBlank(cell) || isSummed(index))
  );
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

/** Some programs and most people leave out empty cells at the end of a row, so a short row alone proves nothing. */
function shapeCheck({ delimiter }: Table, { row: header, all }: Header<string>): (row: Row, count: number) => void {
  const width = (all.at(-1)?.index ?? 0) + 1;
  let allFull = true;
  let allEndFilled = true;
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
    if (unterminated && ((!full && allFull) || (!endFilled && allEndFilled && count > 20))) {
      refuseRow(
        line,
        'the file is cut short in the middle of this row. Export it again or, if you typed it, end the row with a new line.',
      );
    }
    allFull &&= full;
    allEndFilled &&= endFilled;
  };
}
