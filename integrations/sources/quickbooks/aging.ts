import { z } from 'zod';
import type { IsoDate } from '../../../domain/calendar.js';
import type { Receivable } from '../../../domain/records.js';
import type { Column } from '../exports/cells/column.js';
import { BUCKETS, topCustomer } from '../exports/quickbooks/aging.js';
import { checkTotal, type Line, postings, sumOf } from '../exports/quickbooks/figures.js';
import { descend } from '../exports/quickbooks/tree.js';
import type { Reading } from '../exports/reading.js';
import { refuse } from '../exports/refusal.js';
import { type Cells, checkDates, findColumn, isEmpty, nameIn, type Report, type Row, rowsBelow } from './report.js';
import { lineReader, readTree } from './tree.js';

const SUMMARY_KEYS = ['current', '0', '1', '2', '3'];
const isoDate = z.iso.date();

function cutShort(): never {
  refuse('It has no TOTAL row, so it is cut short.');
}

/** Rows move between buckets as they age, which is no change in what is owed. */
function inOrder(records: Receivable[]): Receivable[] {
  const keyOf = ({ client, date, type, number, bucket, amount }: Receivable): string =>
    `${[client, date, type, number, bucket, amount]}`;
  return records.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

/** Every open item, credits, payments and journal entries included, in the home currency. */
export function readAgingDetail(report: Report, date: IsoDate, file: string): Reading<'receivable'> {
  checkDates(report, { to: date });
  if (isEmpty(report)) return { records: [] };
  const needed = (...keys: string[]): Column =>
    findColumn(report, ...keys) ?? refuse(`It has no column ${keys.at(-1)}.`);
  const open = needed('subt_home_open_bal', 'subt_open_bal');
  const lineOf = lineReader([open]);
  const records: Receivable[] = [];
  const lines: Line[] = [];
  let [groupStart, closed] = [0, false];

  function take(cells: Cells): void {
    const line = lineOf(cells);
    const text = (column?: Column): string | null => (column && nameIn(cells, column.index)) || null;
    const day = (key: string): IsoDate | null => {
      const value = text(needed(key));
      return (
        value &&
        (isoDate.safeParse(value).data ?? refuse(`Row ${line.row.line} has no date under ${needed(key).title}.`))
      );
    };
    lines.push(line);
    closed = false;
    const [amount = 0] = postings(line);
    if (amount === 0) return;
    records.push({
      file,
      line: line.row.line,
      client: topCustomer(text(needed('cust_name')) ?? 'Not specified'),
      type: text(findColumn(report, 'txn_type')),
      number: text(findColumn(report, 'doc_num')),
      date: day('tx_date') ?? refuse(`Row ${line.row.line} has no date.`),
      due: day('due_date'),
      bucket: null,
      amount,
      currency: report.Header.Currency ?? null,
    });
  }

  /** A total is a bucket's summary, or a section of its own that has nothing but a header or a summary. */
  function section(row: Row): void {
    const items = rowsBelow(row);
    const heading = row.Header && lineOf(row.Header.ColData);
    if (items.length > 0) groupStart = lines.length;
    for (const item of items) take(item.ColData ?? refuse('It has sections within sections.'));
    const total = row.Summary
      ? lineOf(row.Summary.ColData)
      : items.length === 0 && /^total/i.test(heading?.label ?? '') && heading;
    if (!total) return;
    closed = items.length === 0 && /^total$/i.test(total.label);
    const parts = lines.slice(closed ? 0 : groupStart).map(({ figures }) => figures);
    checkTotal(total, sumOf(parts, 1), [open]);
    groupStart = lines.length;
  }

  for (const row of report.Rows.Row) row.ColData ? take(row.ColData) : section(row);
  return closed ? { records: inOrder(records) } : cutShort();
}

export function readAgingSummary(report: Report, date: IsoDate, file: string): Reading<'receivable'> {
  checkDates(report, { to: date });
  if (isEmpty(report)) return { records: [] };
  const columns = SUMMARY_KEYS.map(
    (key) => findColumn(report, key) ?? refuse('It does not have the five usual buckets.'),
  );
  const top = readTree(report, columns, findColumn(report, 'total'));
  const total = top.find(({ key }) => key === 'GrandTotal')?.total ?? cutShort();
  checkTotal(
    total,
    sumOf(
      top.map(({ sums }) => sums),
      columns.length,
    ),
    columns,
  );

  const blank = { file, type: null, number: null, date: null, due: null, currency: report.Header.Currency ?? null };
  const records = top.flatMap((customer) =>
    descend(customer).flatMap(({ node }) =>
      BUCKETS.flatMap(([bucket], index): Receivable[] => {
        const amount = postings(node)[index];
        return amount ? [{ ...blank, line: node.row.line, client: topCustomer(customer.label), bucket, amount }] : [];
      }),
    ),
  );
  return { records: inOrder(records) };
}
