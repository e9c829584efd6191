import { Decimal } from 'decimal.js';
import { z } from 'zod';
import { addDays, earlier, type IsoDate, monthOf, type Span } from '../../../domain/calendar.js';
import type { Column } from '../exports/cells/column.js';
import { refuse } from '../exports/refusal.js';

const pairs = z.array(z.object({ Name: z.string(), Value: z.string() })).default([]);
const cells = z.array(z.object({ value: z.string().default('') }));

const row = z.object({
  group: z.string().optional(),
  ColData: cells.optional(),
  Header: z.object({ ColData: cells }).optional(),
  Summary: z.object({ ColData: cells }).optional(),
  /** Checked a level at a time, so that nesting is bounded before it is followed. */
  Rows: z.unknown().optional(),
});
const rows = z.object({ Row: z.array(row).default([]) }).prefault({});

export const reportSchema = z.object({
  Header: z.object({
    ReportName: z.string(),
    Time: z.iso.datetime({ offset: true }).optional().catch(undefined),
    ReportBasis: z.string().optional(),
    StartPeriod: z.string().optional(),
    EndPeriod: z.string().optional(),
    Currency: z.string().optional(),
    Option: pairs,
  }),
  Columns: z
    .object({
      Column: z.array(z.object({ ColTitle: z.string().default(''), ColType: z.string(), MetaData: pairs })).default([]),
    })
    .prefault({}),
  Rows: rows,
});

export type Report = z.infer<typeof reportSchema>;
export type Row = z.infer<typeof row>;
export type Cells = z.infer<typeof cells>;

export function rowsBelow({ Rows }: Row): Row[] {
  return rows.safeParse(Rows).data?.Row ?? refuse('It has rows of a shape that Cadre does not know.');
}

function stated(list: z.infer<typeof pairs>, name: string): string | undefined {
  return list.find(({ Name }) => Name === name)?.Value;
}

/** Such a report may still have a skeleton of rows, and may have no money column. */
export function isEmpty({ Header }: Report): boolean {
  return stated(Header.Option, 'NoReportData') === 'true';
}

/** QuickBooks answers a request whose dates it ignored with today's figures. */
export function checkDates({ Header }: Report, { from, to }: Partial<Span>): void {
  const end = stated(Header.Option, 'report_date') ?? Header.EndPeriod;
  if (end !== to || (from && Header.StartPeriod !== from))
    refuse(`It is not for the dates that were asked for, which end on ${to}.`);
}

/** A report is no evidence of days that had not come when it was made. Its clock is Pacific, up to a day behind. */
export function knownUntil({ Header }: Report, day: IsoDate): IsoDate {
  return Header.Time ? earlier(day, addDays(Header.Time.slice(0, 10), 1)) : day;
}

/** The aging detail names a column by its type where the others have a key. */
export function findColumn({ Columns }: Report, ...keys: string[]): Column | undefined {
  const named = Columns.Column.map(({ ColTitle: title, ColType, MetaData }, index) => ({
    index,
    title,
    key: stated(MetaData, 'ColKey') ?? ColType,
  }));
  return keys.flatMap((wanted) => named.filter(({ key }) => key === wanted))[0];
}

/** A column for each month of the span, with no gap, and never the Total beside them. */
export function monthColumns(report: Report, span: Span): (Column & Span)[] {
  const money = report.Columns.Column.flatMap(({ ColTitle: title, ColType, MetaData }, index) =>
    ColType === 'Money' ? { index, title, from: stated(MetaData, 'StartDate'), to: stated(MetaData, 'EndDate') } : [],
  );
  const total = findColumn(report, 'total')?.index;
  const dated = money.flatMap(({ from, to, ...column }) =>
    from && to && column.index !== total ? { ...column, from, to } : [],
  );
  const months = money.length === 1 && dated.length === 0 ? money.map((column) => ({ ...column, ...span })) : dated;
  let next = span.from;
  for (const { from, to } of months)
    next = from === next && monthOf(from) === monthOf(to) && !Number.isNaN(Date.parse(to)) ? addDays(to, 1) : '';
  if (next !== addDays(span.to, 1)) refuse('It does not have one column for each month that was asked for.');
  return months;
}

/** An empty cell is zero, and `.00` occurs. */
export function amountIn(row: Cells, { index, title }: Column, line: number): Decimal {
  const text = row[index]?.value.trim() ?? refuse(`Row ${line} has no cell under ${title}.`);
  if (!/^(-?(\d{1,15}(\.\d*)?|\.\d+)(E-?\d{1,2})?)?$/.test(text)) refuse(`Row ${line} has no amount under ${title}.`);
  return new Decimal(text || 0).toDecimalPlaces(4);
}

/** A deactivated account or customer gains a suffix, and is still the same one. */
export function nameIn(row: Cells, index = 0): string {
  const name = row[index]?.value.trim() ?? '';
  if (/^unable to display more data/i.test(name)) refuse('It is cut short, because it is too large for QuickBooks.');
  return name.replace(/ \(deleted\)(?=:|$)/g, '');
}
