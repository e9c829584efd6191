import type { Balance } from '../../../../domain/records.js';
import type { CellReader } from '../cells/cell-reader.js';
import { quote } from '../cells/text.js';
import type { Reading } from '../reading.js';
import { EXPORT_AGAIN, refuse, refuseRow } from '../refusal.js';
import { type Figures, postings, readFigures } from './figures.js';
import { type PeriodColumn, periodColumns } from './period-columns.js';
import { knownUntil, provenance, type Report, refuseCutShort } from './report.js';
import { accountOf, buildTree, descend, type Node } from './tree.js';

const BANK = /^(bank accounts?|checking\/savings|cash and cash equivalents?|cash at bank and in hand)$/;
const RECEIVABLE = /^accounts receivable/;

export function readBalanceSheet(report: Report, cells: CellReader): Reading<'balance'> {
  const columns = dateColumns(report, cells);
  const figures = readFigures(report, columns, cells);
  const [assets, claims] = sidesOf(report, figures);
  const accounts = [...descend(assets), ...descend(claims)];
  if (!descend(assets).some(({ node }) => BANK.test(node.key))) {
    refuse('It has no Bank Accounts section, so it does not say what is cash. Export the standard Balance Sheet.');
  }
  const records = accounts.flatMap(({ node, path }) => {
    const place = {
      file: report.file,
      line: node.row.line,
      ...groupOf(path, path[0] === assets),
      currency: figures.currency,
    };
    return postings(node).flatMap((amount, index): Balance[] => {
      const date = columns[index]?.span.to;
      return amount !== 0 && date ? [{ ...place, date, amount }] : [];
    });
  });
  const days = columns.map(({ span }) => span.to);
  const last = days.at(-1) ?? '';
  const asOf = knownUntil(report, last);
  const notes =
    asOf < last ? [`It runs to ${last} but was exported on ${asOf}. Export it as of a day that has passed.`] : [];
  return { records, spans: days.map((day) => ({ from: day, to: day })), asOf, notes, ...provenance(report) };
}

function dateColumns(report: Report, cells: CellReader): PeriodColumn[] {
  const { periods, total } = periodColumns(report, cells);
  if (periods.length > 0) return periods;
  if (total && report.period) return [{ ...total, span: report.period }];
  return refuse(`It does not say which day it is for: the "As of" line is missing. ${EXPORT_AGAIN}`);
}

function sidesOf(report: Report, figures: Figures): [Node, Node] {
  const top = buildTree(figures);
  const assets = top.find(({ key, total }) => key === 'assets' && total) ?? refuseCutShort(report, 'Total for Assets');
  const claims =
    top.find(({ key, total }) => /^liabilities and .*equity$/.test(key) && total) ??
    refuseCutShort(report, 'Total for Liabilities and Equity');
  const stray = top.find((node) => node !== assets && node !== claims && !node.bare);
  if (stray)
    refuseRow(
      stray.row.line,
      `${quote(stray.label)} is under neither assets nor liabilities and equity. ${EXPORT_AGAIN}`,
    );
  const index = assets.sums.findIndex((sum, column) => !sum.equals(claims.sums[column] ?? 0));
  if (index >= 0) {
    refuseRow(
      (claims.total ?? claims).row.line,
      `the report does not add up. Under ${figures.columns[index]?.title}, assets total ${assets.sums[index]?.toFixed(2)} but liabilities and equity total ${claims.sums[index]?.toFixed(2)}. ${EXPORT_AGAIN}`,
    );
  }
  return [assets, claims];
}

function groupOf(path: Node[], isAsset: boolean): Pick<Balance, 'group' | 'account'> {
  const from = (pattern: RegExp): number => (isAsset ? path.findIndex(({ key }) => pattern.test(key)) : -1);
  if (from(BANK) >= 0 && from(/^undeposited funds$/) < 0)
    return { group: 'bank', account: accountOf(path.slice(from(BANK))) };
  if (from(RECEIVABLE) >= 0) return { group: 'receivable', account: accountOf(path.slice(from(RECEIVABLE))) };
  return { group: 'other', account: accountOf(path) };
}
