import { Decimal } from 'decimal.js';
import { addMonths, formatMonth, type Month } from '../calendar.js';
import { type Dataset, sourceOf } from '../metrics/dataset.js';
import { costAccountOf, costAccounts, isCost, isUnder } from '../metrics/direct-labor.js';
import { coversMonth } from '../metrics/views/ledger.js';
import { lastClosedMonth } from '../metrics/window.js';
import type { DataNote, LedgerLine } from '../records.js';
import { formatFigure } from '../report/figures.js';
import { listed } from '../report/words.js';
import type { Findings } from '../results.js';
import type { Review } from './review.js';

/** A cost is regular once it has been posted in this many months running. */
const REGULAR_MONTHS = 3;

/** Below this share of a month's costs, one that goes missing does not change the picture. */
const MATERIAL_SHARE = 0.01;

function totalOf(lines: LedgerLine[]): number {
  return lines.reduce((sum, { amount }) => sum.plus(amount), new Decimal(0)).toNumber();
}

function money(data: Dataset, amount: number): string {
  return formatFigure(amount, data.money.currency, { cents: true });
}

/** An unposted bill or payroll makes the last month look better than it was. */
function vanishedCosts(data: Dataset): string[] {
  const last = lastClosedMonth(data.date);
  const before = Array.from({ length: REGULAR_MONTHS }, (_, index) => addMonths(last, -1 - index));
  if (![last, ...before].every((month) => coversMonth(data, month))) return [];

  const costs = data.records.ledger?.filter(isCost) ?? [];
  const usual = costs.filter(({ month }) => before.includes(month));
  return costAccounts(data).flatMap((account) => {
    const own = (line: LedgerLine): boolean => costAccountOf(line) === account && line.amount !== 0;
    const lines = usual.filter(own);
    const regular = before.every((month) => lines.some((line) => line.month === month));
    if (!regular || costs.some((line) => own(line) && line.month === last)) return [];
    if (totalOf(lines) < totalOf(usual) * MATERIAL_SHARE) return [];
    const mean = money(data, totalOf(lines) / REGULAR_MONTHS);
    return `${account} averaged ${mean} a month and has nothing in ${formatMonth(last)}. If that cost is missing from the books, profit is overstated.`;
  });
}

function settledMonthsOf({ data, provisionalMonth }: Review): Findings['settledMonths'] {
  const lines = data.records.ledger ?? [];
  const settled = (month: Month): boolean =>
    month <= lastClosedMonth(data.date) && month !== provisionalMonth && coversMonth(data, month);
  return Object.fromEntries(
    [...new Set(lines.map(({ month }) => month))].filter(settled).map((month) => {
      const own = lines.filter((line) => line.month === month);
      return [
        month,
        { income: totalOf(own.filter(({ section }) => section === 'income')), costs: totalOf(own.filter(isCost)) },
      ];
    }),
  );
}

function restatements({ data, baseline }: Review, settled: Findings['settledMonths']): string[] {
  return Object.entries(settled).flatMap(([month, now]) => {
    const was = baseline?.findings.settledMonths[month];
    const moves = (['income', 'costs'] as const).flatMap((side) =>
      was && was[side] !== now[side] ? `${side} went from ${money(data, was[side])} to ${money(data, now[side])}` : [],
    );
    return moves.length > 0 ? `${formatMonth(month)} was restated after its books closed: ${listed(moves)}.` : [];
  });
}

/** Ways in which books that add up can still mislead. */
export function reviewBooks(review: Review): Pick<Findings, 'settledMonths'> & { notes: DataNote[] } {
  const { data, provisionalMonth } = review;
  if (!data.coverage.ledger) return { notes: [], settledMonths: {} };

  const settledMonths = settledMonthsOf(review);
  const messages = [...vanishedCosts(data), ...restatements(review, settledMonths)];
  if (provisionalMonth)
    messages.push(
      `${formatMonth(provisionalMonth)} is provisional until the books close on day ${data.settings.booksClosedDay} of this month. Its figures are shown, and cannot improve a rating: each is rated no better than it was a month earlier.`,
    );
  if (data.coverage.ledger.basis === 'cash')
    messages.push(
      'It is on a cash basis, so income and costs follow payments rather than work. Export it on the accrual basis.',
    );

  const accounts = costAccounts(data);
  const unknown = data.settings.directLaborAccounts?.filter((name) => !accounts.some((each) => isUnder(each, name)));
  if (unknown?.length)
    messages.push(`The directLaborAccounts setting names ${listed(unknown)}, which it has no costs for.`);

  return { settledMonths, notes: messages.map((message) => ({ source: sourceOf(data, 'ledger'), message })) };
}
