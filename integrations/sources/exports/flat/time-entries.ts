import { Decimal } from 'decimal.js';
import type { TimeEntry } from '../../../../domain/records.js';
import type { CellReader, TimeUnit } from '../cells/cell-reader.js';
import { required } from '../cells/column.js';
import type { Reading } from '../reading.js';
import { refuseRow } from '../refusal.js';
import type { Row, Table } from '../tables/table.js';
import { eachDataRow } from './data-rows.js';
import { refuseEmpty } from './flat-layout.js';
import type { Columns, Header } from './header.js';

export type TimeField =
  | 'date'
  | 'person'
  | 'lastName'
  | 'client'
  | 'project'
  | 'task'
  | 'duration'
  | 'billable'
  | 'billableDuration'
  | 'amount'
  | 'rate'
  | 'currency';

export async function readTimeEntries(
  table: Table,
  header: Header<TimeField>,
  cells: CellReader,
  unit: TimeUnit,
): Promise<Reading<'time'>> {
  const { columns } = header;
  const records: TimeEntry[] = [];
  const personOf = personReader(columns, cells);
  const priceOf = pricer();
  const sums = [
    { column: columns.duration, read: cells[unit] },
    { column: columns.billableDuration, read: cells[unit] },
    { column: columns.amount, read: (row: Row): number | null => cells.money(row, columns.amount)?.amount ?? null },
  ];
  const priced = columns.amount ?? columns.rate;
  await eachDataRow(table, header, { sums }, (row) => {
    const date = required(cells.date, row, columns.date);
    const person = personOf(row);
    const money = cells.money(row, priced);
    const add = (hours: number, billable: boolean | null): void => {
      const stated = money && (columns.amount ? money.amount : priceOf(money.amount, hours));
      records.push({
        file: table.name,
        line: row.line,
        date,
        person,
        client: cells.name(row, columns.client),
        project: cells.name(row, columns.project),
        task: cells.text(row, columns.task),
        hours,
        billable,
        amount: billable === false && priced ? 0 : stated,
        currency: cells.currency(row, columns.currency) ?? priced?.currency ?? money?.currency ?? null,
      });
    };
    const hours = required(cells[unit], row, columns.duration);
    if (!columns.billableDuration)
      return add(hours, columns.billable ? required(cells.yesNo, row, columns.billable) : null);
    // More can be billed than was worked, as under a minimum charge, but only hours worked are time.
    const billed = Math.min(hours, cells[unit](row, columns.billableDuration) ?? 0);
    if (billed !== 0) add(billed, true);
    if (billed !== hours || billed === 0) add(new Decimal(hours).minus(billed).toNumber(), false);
  });
  return { records, ...extentOf(records), lacks: lacking(columns) };
}

function personReader(columns: Columns<TimeField>, cells: CellReader): (row: Row) => string {
  const fullNames = new Map<string, Map<string, string>>();
  return (row) => {
    const first = cells.name(row, columns.person);
    const last = cells.name(row, columns.lastName);
    if (!first || !last)
      return first ?? last ?? refuseRow(row.line, 'it names no person. Fill it in, or export the file again.');
    if (!fullNames.has(first)) fullNames.set(first, new Map());
    const byLast = fullNames.get(first);
    const known = byLast?.get(last);
    if (known) return known;
    byLast?.set(last, `${first} ${last}`);
    return `${first} ${last}`;
  };
}

/** Rate times hours, to the cent. Decimal arithmetic is slow, and the same few products recur. */
function pricer(): (rate: number, hours: number) => number {
  const prices = new Map<string, number>();
  return (rate, hours) => {
    const key = `${rate} ${hours}`;
    const price =
      prices.get(key) ?? new Decimal(rate).times(hours).toSignificantDigits(15).toDecimalPlaces(2).toNumber();
    prices.set(key, price);
    return price;
  };
}

function extentOf(records: TimeEntry[]): Pick<Reading, 'spans' | 'asOf' | 'notes'> {
  let from = records[0]?.date ?? refuseEmpty();
  let to = from;
  for (const { date } of records) {
    if (date < from) from = date;
    if (date > to) to = date;
  }
  const negative = records.find(({ hours }) => hours < 0);
  const notes = negative ? [`Row ${negative.line} has negative hours. Such rows are counted as corrections.`] : [];
  return { spans: [{ from, to }], asOf: to, notes };
}

function lacking(columns: Columns<TimeField>): string[] {
  const has = {
    billable: columns.billable ?? columns.billableDuration,
    amount: columns.amount ?? columns.rate,
    project: columns.project,
  };
  return Object.entries(has).flatMap(([field, column]) => (column ? [] : [field]));
}
