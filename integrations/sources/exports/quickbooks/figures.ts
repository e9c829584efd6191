import { Decimal } from 'decimal.js';
import type { CellReader } from '../cells/cell-reader.js';
import type { Column } from '../cells/column.js';
import { quote } from '../cells/text.js';
import { EXPORT_AGAIN, refuseRow } from '../refusal.js';
import { isBlank, type Row, UNCALCULATED } from '../tables/table.js';
import type { Report } from './report.js';

/** One row of a report. */
export interface Line {
  label: string;
  row: Row;
  /** One for each column. Null is a formula that was saved without its result. */
  figures: (Decimal | null)[];
  /** Nothing is written in it but the label. */
  bare: boolean;
}

export interface Figures {
  columns: Column[];
  lines: Line[];
  /** QuickBooks states the currency only by the symbol on its totals. */
  currency: string | null;
}

const ZERO = new Decimal(0);
/** No currency has more decimals. Beyond them is the noise of a spreadsheet's sums. */
const DECIMALS = 4;

export function readFigures({ body, labelIndex, header }: Report, columns: Column[], cells: CellReader): Figures {
  let currency: string | null = null;
  const figure = (row: Row, column: Column): Decimal | null => {
    if (row.cells[column.index] === UNCALCULATED) return null;
    const money = cells.money(row, column);
    currency ??= money?.currency ?? null;
    return money ? new Decimal(money.amount).toDecimalPlaces(DECIMALS) : ZERO;
  };
  const lines = body.map((row) => {
    if (!row.cells.slice(Math.max(header.cells.length, labelIndex + 1)).every(isBlank)) {
      refuseRow(row.line, `it has more cells than the header. ${EXPORT_AGAIN}`);
    }
    return {
      label: cells.name(row, { index: labelIndex, title: 'the first column' }) ?? '',
      row,
      figures: columns.map((column) => figure(row, column)),
      bare: columns.every(({ index }) => isBlank(row.cells[index])),
    };
  });
  return { columns, lines, currency };
}

export function sumOf(rows: (Decimal | null)[][], width: number): Decimal[] {
  return Array.from({ length: width }, (_, index) =>
    rows.reduce((sum, figures) => sum.plus(figures[index] ?? 0), ZERO),
  );
}

/** The first column in which a stated total differs from the sum, or -1. */
export function firstDifference({ figures }: Line, sums: Decimal[]): number {
  return figures.findIndex((figure, index) => figure && !figure.equals(sums[index] ?? 0));
}

export function checkTotal(total: Line, sums: Decimal[], columns: Column[]): void {
  const index = firstDifference(total, sums);
  if (index >= 0) refuseSum(total, columns[index], total.figures[index], sums[index]);
}

/** Checks that the last column is the sum of the others, and leaves it out from then on. */
export function withoutTotalColumn({ columns, lines, currency }: Figures): Figures {
  for (const line of lines) {
    const parts = line.figures.slice(0, -1);
    const stated = line.figures.at(-1);
    const sum = parts.reduce<Decimal | null>((total, part) => (part && total ? total.plus(part) : null), ZERO);
    if (stated && sum && !stated.equals(sum)) refuseSum(line, columns.at(-1), stated, sum);
  }
  return {
    columns: columns.slice(0, -1),
    lines: lines.map((line) => ({ ...line, figures: line.figures.slice(0, -1) })),
    currency,
  };
}

/** A line's own figures. Unlike a total, they cannot be worked out from other rows. */
export function postings({ figures, row }: Line): number[] {
  return figures.map(
    (figure) =>
      figure?.toNumber() ??
      refuseRow(row.line, 'it has a formula with no saved result. Open the file in a spreadsheet and save it.'),
  );
}

function refuseSum({ label, row }: Line, column?: Column, stated?: Decimal | null, sum?: Decimal): never {
  const shown = (figure?: Decimal | null): string | undefined => figure?.toFixed(Math.max(2, figure.decimalPlaces()));
  refuseRow(
    row.line,
    `the report does not add up. ${quote(label)} states ${shown(stated)} under ${column?.title}, but its parts total ${shown(sum)}. ${EXPORT_AGAIN}`,
  );
}
