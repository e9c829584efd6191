/** A number comes from a workbook, and has no spelling to settle. */
export type Cell = string | number;

export interface Row {
  cells: Cell[];
  /** The physical line on which the row starts, or its row in the sheet, from 1. */
  line: number;
  /** The last row of a text file that has no final line end, which may mean that it was cut. */
  unterminated?: boolean;
}

/** A CSV file or one sheet of a workbook. Empty rows are left out. */
export interface Table {
  /** The file's name, with the sheet's where the workbook has several. */
  name: string;
  sheet?: string;
  /** Null for a sheet. */
  delimiter: string | null;
  /** The first rows, by which the table is recognized. */
  head: Row[];
  scan(visit: (row: Row) => void): Promise<void>;
}

/** Reports progress and lets the event loop run. */
export type Breathe = () => Promise<void>;

/** Stands for a formula that was saved without its result. */
export const UNCALCULATED = '#UNCALCULATED';

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || cell === '' || (typeof cell === 'string' && cell.trim() === '');
}

export function filled(row: Row): Cell[] {
  return row.cells.filter((cell) => !isBlank(cell));
}

/** The index of the first column in which any of the rows has a value. */
export function leftmost(rows: Row[]): number {
  return rows.reduce(
    (least, { cells }) =>
      Math.min(
        least,
        cells.findIndex((cell) => !isBlank(cell)),
      ),
    Infinity,
  );
}
