import { daysBetween } from '../../../../domain/calendar.js';
import type { AgingBucket, Receivable } from '../../../../domain/records.js';
import type { CellReader } from '../cells/cell-reader.js';
import { required } from '../cells/column.js';

import { type Columns, headerOf, titledColumns } from '../flat/header.js';
import type { Reading } from '../reading.js';
import { refuse } from '../refusal.js';

import { agingDate, BUCKETS, bucketOf, splitAtTotal, topCustomer } from './aging.js';
import { checkTotal, type Line, postings, readFigures, sumOf } from './figures.js';
import { provenance, type Report } from './report.js';

const TITLES = {
  date: ['Date', 'Transaction date'],
  type: ['Transaction type', 'Type'],
  number: ['Num', 'No.', 'Number', 'Invoice number'],
  client: [
    'Customer full name',
    'Customer',
    'Customer display name',
    'Customer name',
    'Client full name',
    'Client',
    'Name',
  ],
  due: ['Due date'],
  amount: ['Amount'],
  open: ['Open balance'],
};
type Field = keyof typeof TITLES;

export function readAgingDetail(report: Report, cells: CellReader): Reading<'receivable'> {
  const { columns } = headerOf<Field>(report.header, titledColumns(report.header), TITLES);
  const needed = (field: Field): NonNullable<Columns<Field>[Field]> =>
    columns[field] ?? refuse(`It has no ${TITLES[field][0]} column. Export it with that column.`);
  needed('date');
  needed('client');
  const summed = columns.amount ? [needed('open'), columns.amount] : [needed('open')];
  const figures = readFigures(report, summed, cells);
  const { rows, total } = splitAtTotal(report, figures);
  const sum = (lines: Line[]): ReturnType<typeof sumOf> =>
    sumOf(
      lines.map((line) => line.figures),
      summed.length,
    );

  const records: Receivable[] = [];
  const transactions: Line[] = [];
  let group: { start: number; bucket: AgingBucket | undefined } = { start: 0, bucket: undefined };
  for (const line of rows) {
    if (/^total /i.test(line.label)) {
      checkTotal(line, sum(transactions.slice(group.start)), summed);
    } else if (line.label && line.bare) {
      group = { start: transactions.length, bucket: bucketOf(line.label) };
    } else {
      const record = { file: report.file, ...transactionOf(line, columns, cells), currency: figures.currency };
      if (isOdd(record, group.bucket, report)) cells.noteOddity();
      transactions.push(line);
      if (record.amount !== 0) records.push(record);
    }
  }
  if (total) checkTotal(total, sum(transactions), summed);
  return { records, asOf: agingDate(report), lacks: columns.due ? [] : ['due'], ...provenance(report) };
}

function transactionOf(line: Line, columns: Columns<Field>, cells: CellReader): Omit<Receivable, 'file' | 'currency'> {
  const { row } = line;
  return {
    line: row.line,
    client: topCustomer(cells.name(row, columns.client) ?? 'Not specified'),
    type: cells.text(row, columns.type),
    number: cells.text(row, columns.number),
    date: required(cells.date, row, columns.date),
    due: cells.date(row, columns.due),
    bucket: null,
    amount: postings(line)[0] ?? 0,
  };
}

/** Dates read in the wrong order soon fall due before they were issued, or under the wrong heading. */
function isOdd({ date, due }: Receivable, heading: AgingBucket | undefined, { period }: Report): boolean {
  if (!date) return false;
  if (due && due < date) return true;
  if (!period) return false;
  const daysLate = daysBetween(due ?? date, period.to);
  return (
    date > period.to || (heading !== undefined && BUCKETS.find(([, , lastDay]) => daysLate <= lastDay)?.[0] !== heading)
  );
}
