import { DateTime } from 'luxon';
import type { IsoDate, Span } from '../../../../domain/calendar.js';
import { type CellReader, required } from '../cells/cell-reader.js';
import { cleanText, plainText, titleKey } from '../cells/text.js';
import { EXPORT_LIMITS } from '../limits.js';
import type { Reading } from '../reading.js';
import { EXPORT_AGAIN, refuse } from '../refusal.js';
import { filled, isBlank, type Row, type Table } from '../tables/table.js';
import { datesIn, namesDays, readPeriod } from './periods.js';

/** What all QuickBooks reports have in common: title lines, a header, a body and a footer. */
export interface Report {
  file: string;
  header: Row;
  body: Row[];
  /** The leftmost column in use, which holds the labels. */
  labelIndex: number;
  company: string | null;
  /** From the title lines. `As of` gives a single day. */
  period: Span | null;
  footer: Footer | null;
}

interface Footer {
  basis: 'accrual' | 'cash' | null;
  day: IsoDate | null;
  at: number | null;
}

export const REPORT_TITLE =
  /^(profit and loss|income statement|balance sheet|a ?[rp] age?ing|accounts (receivable|payable) age?ing)\b/;
const FOOTER =
  /^(?:(accrual|cash) basis\b[ ,|-]*)?(?:(.*\d.*?),? (\d\d?):(\d\d)(?::\d\d)? ?([ap]m)? ?(?:gmt|utc)? ?z?([+-]\d\d?(?::?\d\d)?)?)?(?: - (accrual|cash) basis)?$/;

export async function readReport(table: Table, header: Row, cells: CellReader): Promise<Report> {
  const body: Row[] = [];
  let footer: Footer | null = null;
  await table.scan((row) => {
    if (row.line <= header.line) return;
    const found = readFooter(row, cells);
    if (found)
      footer = {
        basis: found.basis ?? footer?.basis ?? null,
        day: found.day ?? footer?.day ?? null,
        at: found.at ?? footer?.at ?? null,
      };
    else if (!/^```/.test(lineOf(row))) body.push(row);
    if (body.length > EXPORT_LIMITS.reportRows)
      refuse(`It has over ${EXPORT_LIMITS.reportRows} rows, the limit for a report.`);
  });
  const above = table.head.filter(({ line }) => line < header.line);
  const periodRow = above.findLast((row) => namesDays(plainText(lineOf(row))) || titleKey(lineOf(row)) === 'all dates');
  const titleAt = above.findLastIndex((row) => REPORT_TITLE.test(titleKey(lineOf(row))));
  // The company is the title's neighbour: below it in most downloads, above it in the oldest and the newest.
  const company = [above[titleAt + 1], above[titleAt - 1]].find(
    (row) => row && row !== periodRow && row.line < (periodRow ?? header).line,
  );
  return {
    file: table.name,
    header,
    body,
    labelIndex: [header, ...body].reduce(
      (least, row) =>
        Math.min(
          least,
          row.cells.findIndex((cell) => !isBlank(cell)),
        ),
      Infinity,
    ),
    company: company && titleAt >= 0 ? lineOf(company) : null,
    period: periodRow ? daysIn(plainText(lineOf(periodRow)), periodRow.line, cells) : null,
    footer,
  };
}

/** A row as one line of text. A title that was saved without quotes is parted at its commas. */
export function lineOf(row: Row): string {
  return cleanText(filled(row).slice(0, 8).map(cleanText).join(', '));
}

export function daysIn(text: string, line: number, cells: CellReader): Span | null {
  const period = readPeriod(text);
  if (period) return period;
  const [from, to] = datesIn(text).map((date) =>
    required(cells.date, { cells: [date], line }, { index: 0, title: 'the period' }),
  );
  return from ? { from, to: to ?? from } : null;
}

function readFooter(row: Row, cells: CellReader): Footer | null {
  if (!/basis|\d:\d\d/i.test(row.cells.join())) return null;
  const [, basisBefore, date, hour, minute, half, offset = '', basisAfter] = FOOTER.exec(plainText(lineOf(row))) ?? [];
  const basis = (basisBefore ?? basisAfter ?? null) as Footer['basis'];
  const day = date ? (daysIn(date, row.line, cells)?.to ?? null) : null;
  if (!day) return basis && { basis, day, at: null };
  const zone = `UTC${offset.replace(/(\d\d)(\d\d)$/, '$1:$2')}`;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  return {
    basis,
    day,
    at:
      DateTime.fromISO(day, { zone })
        .plus({ hours, minutes: Number(minute) })
        .toMillis() || null,
  };
}

/** The books can be known no further than the day on which they were exported. */
export function knownUntil({ footer }: Report, day: IsoDate): IsoDate {
  return footer?.day && footer.day < day ? footer.day : day;
}

export function provenance({ company, footer }: Report): Pick<Reading, 'company' | 'basis' | 'exportedAt'> {
  return { company, basis: footer?.basis ?? null, exportedAt: footer?.at ?? null };
}

export function refuseCutShort({ header, body }: Report, missing: string): never {
  refuse(`It is cut short: it ends at row ${(body.at(-1) ?? header).line} without its ${missing} row. ${EXPORT_AGAIN}`);
}
