import type { IsoDate, Span } from '../../../../domain/calendar.js';
import type { CellReader } from '../cells/cell-reader.js';
import { lineOf, plainText, titleKey } from '../cells/text.js';
import { EXPORT_LIMITS } from '../limits.js';
import type { Reading } from '../reading.js';
import { EXPORT_AGAIN, refuse } from '../refusal.js';
import { leftmost, type Row, type Table } from '../tables/table.js';
import { type Footer, readFooter } from './footer.js';
import { daysIn, namesDays } from './periods.js';

/** What all QuickBooks reports have in common: title lines, a header, a body and a footer. */
export interface Report {
  file: string;
  header: Row;
  body: Row[];
  /** The column that holds the labels. */
  labelIndex: number;
  company: string | null;
  /** From the title lines. `As of` gives a single day. */
  period: Span | null;
  footer: Footer | null;
}

const REPORT_TITLE =
  /^(profit and loss|income statement|balance sheet|a ?[rp] age?ing|accounts (receivable|payable) age?ing)\b/;
const TOTAL_LABEL = /^\s*(total(\s*$| for | liabilities )|net income\s*$)/i;

export async function readReport(table: Table, header: Row, cells: CellReader): Promise<Report> {
  const body: Row[] = [];
  let footer: Footer | null = null;
  await table.scan((row) => {
    if (row.line <= header.line) return;
    const found = readFooter(row, cells);
    // The basis and the time may be on two lines.
    if (found) footer = { ...footer, ...found };
    else if (!String(row.cells[0]).startsWith('```')) body.push(row);
    if (body.length * header.cells.length > EXPORT_LIMITS.reportCells) {
      refuse(`It has over ${EXPORT_LIMITS.reportCells} cells, the limit for a report. Export a shorter period.`);
    }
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
    labelIndex: labelColumn(header, body),
    company: company && titleAt >= 0 ? lineOf(company) : null,
    period: periodRow ? daysIn(plainText(lineOf(periodRow)), periodRow.line, cells) : null,
    footer,
  };
}

/** Where the last total is named, else the leftmost column in use. */
function labelColumn(header: Row, body: Row[]): number {
  const totals = body.map(({ cells }) => cells.findIndex((cell) => TOTAL_LABEL.test(String(cell))));
  return totals.findLast((index) => index >= 0) ?? leftmost([header, ...body]);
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
