import { addMonths, type IsoDate, monthOf, type Span } from '../../../domain/calendar.js';
import { Fault } from '../../../domain/errors.js';
import type { RecordKind } from '../../../domain/records.js';
import { SourceFailure } from '../../../domain/sources.js';
import type { Reading } from '../exports/reading.js';
import { EXPORT_AGAIN } from '../exports/refusal.js';
import type { Call, Http } from '../live/http.js';
import { readAgingDetail, readAgingSummary } from './aging.js';
import { readContacts } from './query.js';
import { type Report, reportSchema } from './report.js';
import { readBalanceSheet, readProfitAndLoss } from './statements.js';

export interface Request {
  http: Http;
  date: IsoDate;
  months: number;
  basis: 'accrual' | 'cash';
}

/** One report or list, or why its figures cannot be trusted. */
export interface Part {
  kind: RecordKind;
  name: string;
  result: Reading | string;
}

/** A service that fails takes the whole source with it. A report that does not add up takes only itself. */
async function part(kind: RecordKind, title: string, read: (name: string) => Promise<Reading>): Promise<Part> {
  const name = `QuickBooks ${title}`;
  const result = await read(name).catch((error: Error) => {
    if (!(error instanceof Fault) || error instanceof SourceFailure) throw error;
    return error.message.replace(` ${EXPORT_AGAIN}`, '');
  });
  return { kind, name, result };
}

async function report(http: Http, name: string, query: Call['query']): Promise<Report> {
  const reply = (await http(`reports/${name}`, { query })).json(reportSchema);
  if (reply.Header.ReportName !== name) throw new Fault('invalid', 'QuickBooks sent another report in its place.');
  return reply;
}

/** Both dates always: given only the last, the balance sheet is today's. */
function byMonth(
  kind: RecordKind,
  title: string,
  name: string,
  read: (report: Report, span: Span, file: string) => Reading,
) {
  return ({ http, date, months, basis }: Request): Promise<Part> => {
    const span = { from: `${addMonths(monthOf(date), -months)}-01`, to: date };
    const method = basis === 'cash' ? 'Cash' : 'Accrual';
    const query = { start_date: span.from, end_date: span.to, accounting_method: method, summarize_column_by: 'Month' };
    return part(kind, title, async (file) => read(await report(http, name, query), span, file));
  };
}

async function receivables({ http, date }: Request): Promise<Part> {
  const query = { report_date: date, aging_method: 'Report_Date' };
  const detail = await part('receivable', 'A/R Aging Detail', async (file) =>
    readAgingDetail(await report(http, 'AgedReceivableDetail', query), date, file),
  );
  if (typeof detail.result !== 'string') return detail;
  const notes = [
    `It stands in for the A/R Aging Detail, so it names no invoices. The detail was not used: ${detail.result}`,
  ];
  const summary = await part('receivable', 'A/R Aging Summary', async (file) => ({
    ...readAgingSummary(await report(http, 'AgedReceivables', query), date, file),
    notes,
  }));
  return typeof summary.result === 'string' ? detail : summary;
}

/** Each is read whole every time, which takes a request or two and misses no edit or deletion. */
export const PARTS = {
  ledger: byMonth('ledger', 'Profit and Loss', 'ProfitAndLoss', readProfitAndLoss),
  balance: byMonth('balance', 'Balance Sheet', 'BalanceSheet', readBalanceSheet),
  receivable: receivables,
  contact: ({ http }: Request): Promise<Part> => part('contact', 'customers', (file) => readContacts(http, file)),
};
