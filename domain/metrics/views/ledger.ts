import { formatMonth, type Month, monthSpan, monthsOf, within } from '../../calendar.js';
import type { LedgerLine } from '../../records.js';
import { listed } from '../../report/words.js';
import { type Dataset, sourceOf } from '../dataset.js';
import { costAccountOf, directLaborAccounts, isCost } from '../direct-labor.js';
import { Gap, HOW_TO_SUPPLY } from '../gap.js';
import { defineView } from './view.js';

export function coversMonth(data: Dataset, month: Month): boolean {
  const { from, to } = monthSpan(month);
  return data.coverage.ledger?.spans.some((span) => within(from, span) && within(to, span)) ?? false;
}

export const ledgerView = defineView<LedgerLine>()({
  fields: ['month', 'section', 'account', 'amount', 'is_direct_labor'],
  subjects: [],
  windows: ['months'],
  open(data, period) {
    const source = sourceOf(data, 'ledger');
    const months = monthsOf(period);
    const absent = months.filter((month) => !coversMonth(data, month));
    if (absent.length > 0)
      return new Gap(source, `It does not cover all of ${listed(absent.map(formatMonth))}. ${HOW_TO_SUPPLY.ledger}`);

    const labor = new Set(directLaborAccounts(data));
    const noLabor = new Gap(
      source,
      'No direct-labor account was found. Name the accounts that pay for delivery staff: cadre settings directLaborAccounts "[Payroll, Wages]".',
    );
    return {
      includes: (line) => months.includes(line.month),
      fields: {
        month: (line) => line.month,
        section: (line) => line.section,
        account: (line) => line.account,
        amount: (line) => data.money.convert(line.amount, line),
        is_direct_labor: (line) => isCost(line) && labor.has(costAccountOf(line)),
      },
      unknown: { is_direct_labor: labor.size === 0 ? noLabor : undefined },
    };
  },
});
