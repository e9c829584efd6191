import { monthOf, type Span } from '../../../domain/calendar.js';
import type { Balance, LedgerLine, LedgerSection } from '../../../domain/records.js';
import { checkTotal, postings, sumOf } from '../exports/quickbooks/figures.js';
import { accountOf, descend, type Node } from '../exports/quickbooks/tree.js';
import type { Reading } from '../exports/reading.js';
import { refuse } from '../exports/refusal.js';
import { checkDates, findColumn, isEmpty, knownUntil, monthColumns, type Report } from './report.js';
import { readTree } from './tree.js';

const SECTIONS = new Map<string, LedgerSection>([
  ['Income', 'income'],
  ['COGS', 'cogs'],
  ['Expenses', 'expenses'],
  ['OtherIncome', 'other_income'],
  ['OtherExpenses', 'other_expenses'],
]);
/** The rows that QuickBooks works out, and the sections that go into each. */
const RESULTS = new Map([
  ['GrossProfit', ['Income', 'COGS']],
  ['NetOperatingIncome', ['Income', 'COGS', 'Expenses']],
  ['NetOtherIncome', ['OtherIncome', 'OtherExpenses']],
  ['NetIncome', [...SECTIONS.keys()]],
]);

function basisOf({ Header }: Report): 'accrual' | 'cash' {
  return Header.ReportBasis === 'Cash' ? 'cash' : 'accrual';
}

function totalled(top: Node[], group: string, name: string): Node {
  return (
    top.find(({ key, total }) => key === group && total) ??
    refuse(`It has no ${name} row, so it is cut short or laid out in a way that Cadre does not know.`)
  );
}

export function readProfitAndLoss(report: Report, span: Span, file: string): Reading<'ledger'> {
  checkDates(report, span);
  if (isEmpty(report)) return { records: [], basis: basisOf(report) };
  const months = monthColumns(report, span);
  const total = findColumn(report, 'total');
  const top = readTree(report, months, total?.index === months[0]?.index ? undefined : total);
  totalled(top, 'NetIncome', 'Net Income');

  const records: LedgerLine[] = [];
  for (const heading of top) {
    const [section, parts] = [SECTIONS.get(heading.key), RESULTS.get(heading.key)];
    if (parts) {
      const signed = top
        .filter(({ key }) => parts.includes(key))
        .map(({ key, sums }) => sums.map((sum) => (key.endsWith('Income') ? sum : sum.negated())));
      checkTotal(heading.total ?? heading, sumOf(signed, months.length), months);
    } else if (!section) refuse(`Row ${heading.row.line} is in no section that Cadre knows.`);
    else
      for (const { node, path } of descend(heading)) {
        const place = {
          file,
          line: node.row.line,
          section,
          account: accountOf(path),
          currency: report.Header.Currency ?? null,
        };
        for (const [index, amount] of postings(node).entries())
          if (amount !== 0) records.push({ ...place, month: monthOf(months[index]?.from ?? ''), amount });
      }
  }
  // Months before the first posting are from before the books were kept here. They are missing, and not zero.
  const first = months.find(({ from }) => records.some(({ month }) => month === monthOf(from)));
  const asOf = knownUntil(report, span.to);
  return {
    records,
    asOf,
    spans: first && first.from <= asOf ? [{ from: first.from, to: asOf }] : [],
    basis: basisOf(report),
  };
}

function groupOf(path: Node[]): Pick<Balance, 'group' | 'account'> {
  const [bank = -1, receivable = -1] = ['BankAccounts', 'AR'].map((group) =>
    path.findIndex(({ key }) => key === group),
  );
  if (bank >= 0) return { group: 'bank', account: accountOf(path.slice(bank)) };
  return receivable >= 0
    ? { group: 'receivable', account: accountOf(path.slice(receivable)) }
    : { group: 'other', account: accountOf(path) };
}

export function readBalanceSheet(report: Report, span: Span, file: string): Reading<'balance'> {
  checkDates(report, span);
  if (isEmpty(report)) return { records: [], basis: basisOf(report) };
  const months = monthColumns(report, span);
  const top = readTree(report, months);
  const assets = totalled(top, 'TotalAssets', 'Total Assets');
  const claims = totalled(top, 'TotalLiabilitiesAndEquity', 'Total Liabilities and Equity');
  checkTotal(claims.total ?? claims, assets.sums, months);

  const records = [...descend(assets), ...descend(claims)].flatMap(({ node, path }) => {
    const place = { file, line: node.row.line, ...groupOf(path), currency: report.Header.Currency ?? null };
    return postings(node).flatMap((amount, index): Balance[] =>
      amount === 0 ? [] : [{ ...place, date: months[index]?.to ?? '', amount }],
    );
  });
  const kept = months.filter(({ to }) => records.some(({ date }) => date <= to));
  return { records, spans: kept.map(({ to }) => ({ from: to, to })), basis: basisOf(report) };
}
