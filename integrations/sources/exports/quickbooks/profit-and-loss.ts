import { monthOf, monthSpan } from '../../../../domain/calendar.js';
import type { LedgerLine, LedgerSection } from '../../../../domain/records.js';
import type { CellReader } from '../cells/cell-reader.js';
import { quote } from '../cells/text.js';
import type { Reading } from '../reading.js';
import { EXPORT_AGAIN, refuse, refuseRow } from '../refusal.js';
import { checkTotal, type Figures, postings, readFigures, sumOf, withoutTotalColumn } from './figures.js';
import { type PeriodColumn, periodColumns } from './period-columns.js';
import { knownUntil, provenance, type Report, refuseCutShort } from './report.js';
import { accountOf, buildTree, descend, type Node } from './tree.js';

const SECTIONS: [RegExp, LedgerSection][] = [
  [/^(income|revenues?)$/, 'income'],
  [/^cost of (goods sold|sales)$/, 'cogs'],
  [/^(operating )?expenses?$/, 'expenses'],
  [/^other income( ?\(loss\))?$/, 'other_income'],
  [/^other expenses?$/, 'other_expenses'],
];
const NET_INCOME = /^(net (income|earnings|profit)|profit)$/;
/** The rows that QuickBooks works out, and the sections that go into each. */
const RESULTS: [RegExp, LedgerSection[]][] = [
  [/^gross profit$/, ['income', 'cogs']],
  [/^net (operating|ordinary) income$/, ['income', 'cogs', 'expenses']],
  [/^net other income$/, ['other_income', 'other_expenses']],
  [NET_INCOME, ['income', 'cogs', 'expenses', 'other_income', 'other_expenses']],
];

export function readProfitAndLoss(report: Report, cells: CellReader): Reading<'ledger'> {
  const { months, figures } = readMonths(report, cells);
  const records: LedgerLine[] = [];
  // A column is no evidence of days that had not yet come when the report was exported.
  const spans = months.map(({ span }) => ({ from: span.from, to: knownUntil(report, span.to) }));
  for (const { section, heading } of sectionsOf(report, figures)) {
    for (const { node, path } of descend(heading)) {
      const place = {
        file: report.file,
        line: node.row.line,
        section,
        account: accountOf(path),
        currency: figures.currency,
      };
      for (const [index, amount] of postings(node).entries()) {
        const span = spans[index];
        if (amount !== 0 && span && span.from <= span.to) records.push({ ...place, month: monthOf(span.from), amount });
      }
    }
  }
  const covered = spans.filter(({ from, to }) => from <= to);
  const asOf =
    covered.at(-1)?.to ??
    refuse('All of its months are later than the day on which it was exported. Export past months.');
  const notes = report.footer
    ? []
    : ['It has no footer, so its accounting basis and the day of its export are unknown.'];
  return { records, spans: covered, asOf, notes, ...provenance(report) };
}

function readMonths(report: Report, cells: CellReader): { months: PeriodColumn[]; figures: Figures } {
  const { periods, total } = periodColumns(report, cells);
  const totalIsMonth = periods.length === 0 && total && report.period;
  const columns = totalIsMonth && report.period ? [{ ...total, span: report.period }] : periods;
  // A month may be headed by its last day.
  const months = columns.map((column) => {
    const month = monthSpan(monthOf(column.span.to));
    const from = report.period && report.period.from > month.from ? report.period.from : month.from;
    return !totalIsMonth && column.span.from === month.to ? { ...column, span: { from, to: month.to } } : column;
  });
  const distinct = new Set(months.map(({ span }) => monthOf(span.from)));
  if (
    months.length === 0 ||
    distinct.size < months.length ||
    months.some(({ span }) => monthOf(span.from) !== monthOf(span.to))
  ) {
    refuse(
      'It does not have a column for each month. In QuickBooks, set "Display columns by" to Months and export it again.',
    );
  }
  if (!total || totalIsMonth) return { months, figures: readFigures(report, months, cells) };
  return { months, figures: withoutTotalColumn(readFigures(report, [...months, total], cells)) };
}

function sectionsOf(report: Report, figures: Figures): { section: LedgerSection; heading: Node }[] {
  const top = buildTree(figures);
  const end = top.findLastIndex(({ key }) => NET_INCOME.test(key));
  if (end < 0) refuseCutShort(report, 'Net Income');
  const rows = top.filter(({ bare }, index) => index <= end || !bare);
  const sections = rows.flatMap((heading) => {
    const section = SECTIONS.find(([pattern]) => pattern.test(heading.key))?.[1];
    if (section) return [{ section, heading }];
    if (RESULTS.some(([pattern]) => pattern.test(heading.key))) return [];
    return refuseRow(
      heading.row.line,
      `${quote(heading.label)} is in no section that has a total, so the report is incomplete. ${EXPORT_AGAIN}`,
    );
  });
  for (const row of rows) {
    const parts = RESULTS.find(([pattern]) => pattern.test(row.key))?.[1];
    if (!parts) continue;
    const signed = sections
      .filter(({ section }) => parts.includes(section))
      .map(({ section, heading }) => heading.sums.map((sum) => (section.endsWith('income') ? sum : sum.negated())));
    checkTotal(row, sumOf(signed, figures.columns.length), figures.columns);
  }
  return sections;
}
