import { daysBetween, formatDate, type IsoDate } from '../../../../domain/calendar.js';
import type { Invoice } from '../world/invoices.js';
import { amount, dollars, type Row, spell } from './csv.js';
import { quickBooksReport } from './quickbooks-report.js';

/** Oldest first, each with the fewest days past due that it takes. */
const BUCKETS = [
  { title: '91 or more days past due', fromDays: 91 },
  { title: '61 - 90 days past due', fromDays: 61 },
  { title: '31 - 60 days past due', fromDays: 31 },
  { title: '1 - 30 days past due', fromDays: 1 },
  { title: 'CURRENT', fromDays: Number.NEGATIVE_INFINITY },
];

export function agingDetail(company: string, open: Invoice[], date: IsoDate): string {
  const body = BUCKETS.flatMap((bucket) => {
    const held = open
      .filter(({ due }) => BUCKETS.find(({ fromDays }) => daysBetween(due, date) >= fromDays) === bucket)
      .sort((a, b) => a.date.localeCompare(b.date));
    return held.length > 0
      ? [[bucket.title], ...held.map(invoiceRow), totalRow(`Total for ${bucket.title}`, held)]
      : [];
  });
  return quickBooksReport({ title: 'A/R Aging Detail Report', company, period: `As of ${formatDate(date)}`, date }, [
    ['', 'Date', 'Transaction type', 'Num', 'Customer full name', 'Due date', 'Amount', 'Open balance'],
    ...body,
    totalRow('TOTAL', open),
  ]);
}

function invoiceRow({ date, number, client, due, cents }: Invoice): Row {
  const [dated, dueOn] = [spell(date, 'MM/dd/yyyy'), spell(due, 'MM/dd/yyyy')];
  return ['', dated, 'Invoice', String(number), client.name, dueOn, amount(cents), amount(cents)];
}

function totalRow(title: string, invoices: Invoice[]): Row {
  const total = dollars(invoices.reduce((sum, { cents }) => sum + cents, 0));
  return [title, '', '', '', '', '', total, total];
}
