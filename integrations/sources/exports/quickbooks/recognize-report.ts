import type { RecordKind } from '../../../../domain/records.js';
import type { CellReader } from '../cells/cell-reader.js';
import { lineOf, plainText, titleKey } from '../cells/text.js';
import type { Reading, Recognized } from '../reading.js';
import { EXPORT_AGAIN, refuse } from '../refusal.js';
import { filled, leftmost, type Row, type Table } from '../tables/table.js';
import { bucketOf } from './aging.js';
import { readAgingDetail } from './aging-detail.js';
import { readAgingSummary } from './aging-summary.js';
import { readBalanceSheet } from './balance-sheet.js';
import { namesDays } from './periods.js';
import { readProfitAndLoss } from './profit-and-loss.js';
import { type Report, readReport } from './report.js';

interface ReportLayout {
  name: string;
  kind: RecordKind;
  title: RegExp;
  isHeader(row: Row, labelIndex: number): boolean;
  /** Recognizes the report when its title lines have been deleted, by its header and the label below that. */
  untitled(header: string[], firstLabel: string): boolean;
  read(report: Report, cells: CellReader): Reading;
}

const LAYOUTS: ReportLayout[] = [
  {
    name: 'Profit and Loss',
    kind: 'ledger',
    title: /^(profit and loss|income statement)\b/,
    isHeader: hasPeriods,
    untitled: (_, label) => label === 'income',
    read: readProfitAndLoss,
  },
  {
    name: 'Balance Sheet',
    kind: 'balance',
    title: /^balance sheet\b/,
    isHeader: hasPeriods,
    untitled: (_, label) => label === 'assets',
    read: readBalanceSheet,
  },
  {
    name: 'A/R Aging Detail',
    kind: 'receivable',
    title: /^(a ?r|accounts receivable) age?ing detail/,
    isHeader: ({ cells }) => cells.some((cell) => /^(open balance|transaction type)$/.test(titleKey(cell))),
    untitled: (header, label) => header.some((key) => key.startsWith('customer')) && bucketOf(label) !== undefined,
    read: readAgingDetail,
  },
  {
    name: 'A/R Aging Summary',
    kind: 'receivable',
    title: /^(a ?r|accounts receivable) age?ing summary/,
    isHeader: (row) => filled(row).length > 2 && row.cells.some((cell) => bucketOf(cell) === 'current'),
    untitled: (header) => header.includes('customer'),
    read: readAgingSummary,
  },
];

const UNUSED =
  /^(statement of cash flows|account list|invoice list|(a ?p|accounts payable) age?ing (summary|detail)|(profit and loss|balance sheet) (detail|comparison|ytd comparison)|trial balance|general ledger|transaction list|open invoices|(customer|vendor) balance (summary|detail)|sales by customer|budget vs actuals)\b/;

export function recognizeReport(table: Table): Recognized | null {
  // Title lines stand above the first wide row. Further down, such words are somebody's data.
  const wide = table.head.findIndex((row) => filled(row).length > 3);
  const titles = table.head
    .slice(0, Math.min(10, wide < 0 ? Infinity : wide))
    .filter((row) => filled(row).length === 1);
  const titleRow = (pattern: RegExp): Row | undefined => titles.find((row) => pattern.test(titleKey(lineOf(row))));
  const unused = titleRow(UNUSED);
  if (unused) {
    const message = `It is the QuickBooks report "${lineOf(unused)}", which no KPI needs. You can remove it.`;
    return { layout: `QuickBooks ${lineOf(unused)}`, kind: null, partial: false, read: async () => refuse(message) };
  }

  const titled = LAYOUTS.find(({ title }) => titleRow(title));
  // Looking for a header reads every cell as a date, so an untitled table must first have the right words somewhere.
  const [keys, labels] = [table.head.flatMap(({ cells }) => cells), table.head.map((row) => filled(row)[0])].map(
    (cells) => [...new Set(cells)].map(titleKey),
  ) as [string[], string[]];
  const possible = ({ untitled }: ReportLayout): boolean => labels.some((label) => untitled(keys, label));
  for (const layout of titled ? [titled] : LAYOUTS.filter(possible)) {
    const index = table.head.findIndex((row, at) => layout.isHeader(row, leftmost(table.head.slice(at))));
    const [header, next] = index < 0 ? [] : table.head.slice(index);
    if (!titled && !(header && next && layout.untitled(header.cells.map(titleKey), titleKey(filled(next)[0]))))
      continue;
    const read = async (cells: CellReader): Promise<Reading> => {
      if (!header)
        refuse(`It has no header row that fits the report, so it is cut short or customized. ${EXPORT_AGAIN}`);
      return layout.read(await readReport(table, header, cells), cells);
    };
    return { layout: `QuickBooks ${layout.name}`, kind: layout.kind, partial: !header, read };
  }
  return null;
}

/** A period in the first column is a title line. So is one beside a caption, such as `Exported`. */
function hasPeriods({ cells }: Row, labelIndex: number): boolean {
  const titles = cells.slice(labelIndex + 1).map(plainText);
  if (titles.includes('total')) return true;
  const periods = titles.filter((title) => title && (namesDays(title) || /^[45]\d{4}$/.test(title)));
  return periods.length > (/^(|(distribution )?account|(full )?name)$/.test(titleKey(cells[labelIndex])) ? 0 : 1);
}
