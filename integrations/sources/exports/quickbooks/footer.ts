import { DateTime } from 'luxon';
import type { IsoDate } from '../../../../domain/calendar.js';
import type { CellReader } from '../cells/cell-reader.js';
import { lineOf, plainText } from '../cells/text.js';
import type { Row } from '../tables/table.js';
import { daysIn } from './periods.js';

export interface Footer {
  basis?: 'accrual' | 'cash';
  /** The day of the export, as stated. */
  day?: IsoDate;
  /** Its instant, in epoch milliseconds. */
  at?: number;
}

const BASIS = /(?: - )?\b(accrual|cash) basis\b[ ,|-]*/;
const STAMP = /^([^:]*\d),?(?: at)? (\d\d?):(\d\d)(?::\d\d)? ?([ap]m)? ?(?:gmt|utc)?([+-]\d\d?(?::?\d\d)?)?\D*$/;

/** Reads `Accrual Basis Sunday, July 27, 2025 09:02 PM GMTZ`, either half of it, or the older order with the basis last. */
export function readFooter(row: Row, cells: CellReader): Footer | null {
  if (!/basis|\d:\d\d/i.test(row.cells.join())) return null;
  const text = plainText(lineOf(row));
  const basis = BASIS.exec(text)?.[1] as Footer['basis'];
  const rest = text.replace(BASIS, '');
  const [, date, hour, minute, half, offset = ''] = STAMP.exec(rest) ?? [];
  const day = daysIn(date ?? rest, row.line, cells)?.to;
  // With anything else beside it, "Cash basis" is the name of an account.
  if (!day) return basis && rest === '' ? { basis } : null;
  const zone = `UTC${offset.replace(/(\d\d)(\d\d)$/, '$1:$2')}`;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour ?? 0);
  const at = DateTime.fromISO(day, { zone })
    .plus({ hours, minutes: Number(minute ?? 0) })
    .toMillis();
  return { ...(basis && { basis }), day, at };
}
