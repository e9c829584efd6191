import type { Receivable } from '../../../../domain/records.js';
import type { CellReader } from '../cells/cell-reader.js';
import type { Column } from '../cells/column.js';
import { cleanText } from '../cells/text.js';
import type { Reading } from '../reading.js';
import { refuse } from '../refusal.js';
import { agingDate, BUCKETS, bucketOf, splitAtTotal, topCustomer } from './aging.js';
import { checkTotal, postings, readFigures, sumOf, withoutTotalColumn } from './figures.js';
import { provenance, type Report } from './report.js';
import { buildTree, descend } from './tree.js';

export function readAgingSummary(report: Report, cells: CellReader): Reading<'receivable'> {
  const titled = report.header.cells.map((cell, index) => ({ index, title: cleanText(cell) }));
  const columns = bucketColumns(titled);
  const totalColumn = titled.find(({ title }) => /^total$/i.test(title));
  const figures = totalColumn
    ? withoutTotalColumn(readFigures(report, [...columns, totalColumn], cells))
    : readFigures(report, columns, cells);
  const { rows, total } = splitAtTotal(report, figures);
  const customers = buildTree({ ...figures, lines: rows });
  if (total)
    checkTotal(
      total,
      sumOf(
        customers.map(({ sums }) => sums),
        columns.length,
      ),
      columns,
    );
  const records = customers.flatMap((customer) =>
    descend(customer).flatMap(({ node }) => {
      const amounts = postings(node);
      const place = {
        file: report.file,
        line: node.row.line,
        client: topCustomer(customer.label),
        currency: figures.currency,
      };
      return BUCKETS.flatMap(([bucket], index): Receivable[] => {
        const amount = amounts[index];
        return amount ? [{ ...place, type: null, number: null, date: null, due: null, bucket, amount }] : [];
      });
    }),
  );
  return { records, asOf: agingDate(report), summary: true, ...provenance(report) };
}

function bucketColumns(titled: Column[]): Column[] {
  const found = BUCKETS.map(([bucket]) => titled.find(({ title }) => bucketOf(title) === bucket));
  // A spreadsheet turns the title "1 - 30" into a date, so that column is also known by its neighbours.
  const [current, , third] = found;
  if (current && third?.index === current.index + 2) found[1] ??= titled[current.index + 1];
  return found.map(
    (column) =>
      column ??
      refuse(
        'Its columns are not Current, 1 - 30, 31 - 60, 61 - 90 and 91 and over. Export it with 30 days per period and 4 periods.',
      ),
  );
}
