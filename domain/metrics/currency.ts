import { Decimal } from 'decimal.js';
import type { OrganizationSettings } from '../organization-settings.js';
import type { Collection } from '../records.js';
import { Gap } from './gap.js';

interface Priced {
  file: string;
  currency: string | null;
}

export interface Money {
  /** The currency of every KPI. */
  currency: string;
  currencyOf(record: Priced): string;
  /** Throws a Gap for an amount in another currency that has no rate. */
  convert(amount: number, record: Priced): number;
}

function isDollar(code: string): boolean {
  return new Intl.NumberFormat('en-US', { style: 'currency', currency: code, currencyDisplay: 'narrowSymbol' })
    .format(0)
    .includes('$');
}

/** Most used first. */
function statedIn(...lists: (Priced[] | undefined)[]): string[] {
  const counts = new Map<string, number>();
  for (const list of lists)
    for (const { currency } of list ?? []) if (currency) counts.set(currency, (counts.get(currency) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([code]) => code);
}

/** The books decide. QuickBooks prints only a symbol, so the other files say which dollar theirs is. */
function currencyOfData({ ledger, balance, receivable, budget, time }: Collection['records']): string {
  const [books] = statedIn(ledger, balance, receivable);
  if (books && books !== '$') return books;
  const others = statedIn(budget, time).filter((code) => code !== '$');
  return (books ? others.find(isDollar) : others[0]) ?? 'USD';
}

export function moneyOf(records: Collection['records'], settings: OrganizationSettings): Money {
  const currency = settings.currency ?? currencyOfData(records);
  const dollar = isDollar(currency) ? currency : 'USD';
  const currencyOf = (record: Priced): string => (record.currency === '$' ? dollar : (record.currency ?? currency));

  return {
    currency,
    currencyOf,
    convert(amount, record) {
      const code = currencyOf(record);
      if (code === currency || amount === 0) return amount;
      const rate = settings.rates[code];
      if (rate) return new Decimal(amount).times(rate).toDecimalPlaces(2).toNumber();
      throw new Gap(
        record.file,
        `It has amounts in ${code}, and the KPIs are in ${currency}. Set what one ${code} is worth: cadre settings rates.${code} RATE.`,
      );
    },
  };
}
