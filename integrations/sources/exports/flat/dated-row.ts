import type { IsoDate } from '../../../../domain/calendar.js';
import type { CellReader } from '../cells/cell-reader.js';
import { refuseRow } from '../refusal.js';
import type { Row } from '../tables/table.js';
import type { Columns } from './header.js';

export function checkOrder(row: Row, start: IsoDate | null, end: IsoDate | null): void {
  if (start && end && end < start)
    refuseRow(row.line, `it ends on ${end}, before it starts on ${start}. Correct the dates.`);
}

export function startAndEnd(
  row: Row,
  columns: Columns<'start' | 'end'>,
  cells: CellReader,
): Record<'start' | 'end', IsoDate | null> {
  const [start, end] = [cells.date(row, columns.start), cells.date(row, columns.end)];
  checkOrder(row, start, end);
  return { start, end };
}
