import type { IsoDate } from '../../../../domain/calendar.js';
import { refuseRow } from '../refusal.js';
import type { Row } from '../tables/table.js';

export function checkOrder(row: Row, start: IsoDate | null, end: IsoDate | null): void {
  if (start && end && end < start)
    refuseRow(row.line, `it ends on ${end}, before it starts on ${start}. Correct the dates.`);
}
