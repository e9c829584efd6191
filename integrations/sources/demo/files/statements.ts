import { formatDate, formatMonth, type Month, monthOf, monthSpan, type Span } from '../../../../domain/calendar.js';
import { type Books, balances, monthsOf } from '../world/books.js';
import { amount, dollars, type Row, spell } from './csv.js';
import { type AccountLine, accountRows, columnSums, quickBooksReport } from './quickbooks-report.js';

const basis = 'Accrual Basis';

export function profitAndLoss(company: string, { postings }: Books, span: Span): string {
  const months = monthsOf(span);
  const columns = months.map((month) => balances(postings.filter(({ date }) => monthOf(date) === month)));
  const income = section('Income', columns, -1);
  const direct = section('Cost of Goods Sold', columns, 1);
  const expenses = section('Expenses', columns, 1);

  const cells = (cents: number[], isTotal: boolean): Row => {
    const total = cents.reduce((sum, part) => sum + part, 0);
    return [...cents.map((part) => (part === 0 && !isTotal ? '' : amount(part))), (isTotal ? dollars : amount)(total)];
  };
  const profit = (name: string, costs: AccountLine[]): Row => {
    const spent = columnSums(costs, months.length);
    const left = columnSums(income, months.length).map((earned, column) => earned - (spent[column] ?? 0));
    return [name, ...cells(left, true)];
  };
  const period = `${formatDate(span.from)}-${formatDate(span.to)}`;
  return quickBooksReport({ title: 'Profit and Loss by Month', company, period, date: span.to, basis }, [
    ['Distribution account', ...months.map((month) => columnTitle(month, span)), 'Total'],
    ...accountRows([...income, ...direct], cells),
    profit('Gross Profit', direct),
    ...accountRows(expenses, cells),
    profit('Net Operating Income', [...direct, ...expenses]),
    profit('Net Income', [...direct, ...expenses]),
  ]);
}

export function balanceSheet(company: string, { postings }: Books, span: Span): string {
  const months = monthsOf(span);
  const through = (last: Month): Map<string, number> => balances(postings.filter(({ date }) => monthOf(date) <= last));
  const earned = (name: string, columns: Map<string, number>[]): AccountLine => {
    const lines = ['Income', 'Cost of Goods Sold', 'Expenses'].flatMap((top) => section(top, columns, -1));
    return { path: ['Liabilities and Equity', 'Equity', name], cents: columnSums(lines, months.length) };
  };
  const columns = months.map(through);
  const earlierYears = months.map((month) => through(`${Number(month.slice(0, 4)) - 1}-12`));
  const thisYear = months.map((month) =>
    balances(postings.filter(({ date }) => date >= month.slice(0, 4) && monthOf(date) <= month)),
  );

  const lines = [
    ...section('Assets', columns, 1),
    ...section('Liabilities and Equity', columns, -1),
    earned('Retained Earnings', earlierYears),
    earned('Net Income', thisYear),
  ];
  const period = `As of ${formatDate(span.to)}`;
  return quickBooksReport({ title: 'Balance Sheet', company, period, date: span.to, basis }, [
    ['Distribution account', ...months.map((month) => columnTitle(month, span))],
    ...accountRows(lines, (cents) => cents.map(amount)),
  ]);
}

/** The accounts under one heading. `sign` is -1 where a credit balance is shown as positive. */
function section(top: string, columns: Map<string, number>[], sign: 1 | -1): AccountLine[] {
  return [...new Set(columns.flatMap((column) => [...column.keys()]))]
    .filter((account) => account.startsWith(`${top}:`))
    .map((account) => ({ path: account.split(':'), cents: columns.map((sums) => sign * (sums.get(account) ?? 0)) }));
}

function columnTitle(month: Month, { to }: Span): string {
  if (monthSpan(month).to <= to) return formatMonth(month);
  return `${spell(to, 'LLL')} 1 - ${spell(to, 'LLL d yyyy')}`;
}
