import { addDays, formatDate, type IsoDate } from '../../calendar.js';
import type { Balance } from '../../records.js';
import { type Dataset, sourceOf } from '../dataset.js';
import { Gap, HOW_TO_SUPPLY } from '../gap.js';
import { defineView } from './view.js';

function columns(data: Dataset): IsoDate[] {
  return data.coverage.balance?.spans.flatMap(({ from, to }) => [from, to]) ?? [];
}

/** The latest column that ends on or before the run's date. */
export function latestColumn(data: Dataset): IsoDate | undefined {
  return columns(data).findLast((date) => date <= data.date);
}

export const balanceView = defineView<Balance>()({
  fields: ['group', 'account', 'amount'],
  subjects: [],
  windows: ['latest', 'months_start', 'months_end'],
  open(data, period) {
    const source = sourceOf(data, 'balance');
    const edge = period.type === 'months_start' ? addDays(period.from, -1) : period.to;
    const date = period.type === 'latest' ? latestColumn(data) : edge;
    if (!date || !columns(data).includes(date)) {
      const wanted = date ? `for ${formatDate(date)}` : `that ends on or before ${formatDate(data.date)}`;
      return new Gap(source, `It has no column ${wanted}. ${HOW_TO_SUPPLY.balance}`);
    }

    const hasBank = data.records.balance?.some(({ group }) => group === 'bank');
    const noBank = new Gap(source, 'It has no Bank Accounts section. Export it with all of its sections expanded.');
    return {
      includes: (balance) => balance.date === date,
      fields: {
        group: (balance) => balance.group,
        account: (balance) => balance.account,
        amount: (balance) => data.money.convert(balance.amount, balance),
      },
      unknown: { group: hasBank ? undefined : noBank },
    };
  },
});
