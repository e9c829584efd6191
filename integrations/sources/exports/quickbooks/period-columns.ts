import { monthOf, monthSpan, type Span, within } from '../../../../domain/calendar.js';
import type { CellReader } from '../cells/cell-reader.js';
import type { Column } from '../cells/column.js';
import { readNumber } from '../cells/numbers.js';
import { cleanText, plainText, quote } from '../cells/text.js';
import { EXPORT_AGAIN, refuseRow } from '../refusal.js';
import { daysIn } from './periods.js';
import type { Report } from './report.js';

export interface PeriodColumn extends Column {
  span: Span;
}

/** The columns that are headed by days, cut to the report's own period, and its Total column. */
export function periodColumns(
  report: Report,
  cells: CellReader,
): { periods: PeriodColumn[]; total: Column | undefined } {
  const { header, labelIndex, period } = report;
  const columns = header.cells
    .map((cell, index) => ({ index, title: cleanText(cell) }))
    .filter(({ index }) => index !== labelIndex);
  const dated = columns.flatMap((column) => {
    // A spreadsheet that has lost a month's format shows the serial number of its first day.
    const title = plainText(column.title);
    const span = /^\d{5}$/.test(title) ? serialDay(report, column, cells) : daysIn(title, header.line, cells);
    return span ? [{ ...column, span }] : [];
  });
  // A spreadsheet turns "April 2026" into the date April 1. Two such columns in a row are months, not days.
  const firstDays = dated.filter(({ span }) => span.from === span.to && span.to.endsWith('-01'));
  const areMonths = firstDays.length > 0 && dated.every(({ span }) => span.from.endsWith('-01'));
  const periods = dated.map((column) => {
    const isMonth = areMonths && firstDays.includes(column) && !/^as /i.test(column.title);
    const span = isMonth ? monthSpan(monthOf(column.span.to)) : column.span;
    if (span.from === span.to && span.to !== monthSpan(monthOf(span.to)).to && span.to !== period?.to)
      cells.noteOddity();
    if (!period) return { ...column, span };
    const from = period.from < period.to && period.from > span.from ? period.from : span.from;
    const to = within(period.to, span) || period.to < span.from ? period.to : span.to;
    if (to < from)
      refuseRow(header.line, `the column ${quote(column.title)} is outside the report's period. ${EXPORT_AGAIN}`);
    return { ...column, span: { from, to } };
  });
  const ends = new Set<string>();
  for (const { span, title } of periods) {
    if (ends.has(span.to)) refuseRow(header.line, `two columns cover ${quote(title)}. ${EXPORT_AGAIN}`);
    ends.add(span.to);
  }
  const total = columns.findLast(({ title }) => /^total$/i.test(title));
  const others = columns.filter(
    ({ index }) => index !== total?.index && !periods.some((period) => period.index === index),
  );
  if (periods.length > 0) refuseUndated(report, others);
  return { periods: periods.sort((a, b) => a.span.to.localeCompare(b.span.to)), total };
}

/** A column of remarks or percentages can be ignored. One of amounts would be a period that is silently lost. */
function refuseUndated({ header, body }: Report, columns: Column[]): void {
  const undated = columns.find(
    ({ index, title }) =>
      !/%|change|average/i.test(title) && body.some(({ cells }) => cells[index] && readNumber(plainText(cells[index]))),
  );
  if (undated)
    refuseRow(
      header.line,
      `the column ${quote(undated.title)} has amounts, but its title is not a month or a date. ${EXPORT_AGAIN}`,
    );
}

function serialDay({ header }: Report, column: Column, cells: CellReader): Span | null {
  const day = cells.date(header, column);
  return day ? { from: day, to: day } : null;
}
