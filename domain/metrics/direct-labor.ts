import { nameKey } from '../names.js';
import type { LedgerLine } from '../records.js';
import type { Dataset } from './dataset.js';

const LABOR = /\b(labou?r|payroll|salary|salaries|wages?)\b/i;
const OUTSIDERS = /contract|freelanc/i;

export function isCost({ section }: LedgerLine): boolean {
  return section === 'cogs' || section === 'expenses';
}

/** With its section, since one name can stand in both. */
export function costAccountOf({ section, account }: LedgerLine): string {
  return `${section === 'cogs' ? 'Cost of Goods Sold' : 'Expenses'}:${account}`;
}

/** `:payroll:designers:`, without account numbers, so that a whole run of levels can be searched for. */
function levels(path: string): string {
  const names = path.split(':').map((level) => nameKey(level).replace(/^\d[\d.-]*\s+/, ''));
  return `:${names.join(':')}:`;
}

export function costAccounts(data: Dataset): string[] {
  return [...new Set(data.records.ledger?.filter(isCost).map(costAccountOf))];
}

export function isUnder(account: string, named: string): boolean {
  return levels(account).includes(levels(named));
}

/** The configured accounts with their sub-accounts, else the payroll under Cost of Goods Sold. */
export function directLaborAccounts(data: Dataset): string[] {
  const named = data.settings.directLaborAccounts;
  return costAccounts(data).filter((account) =>
    named
      ? named.some((name) => isUnder(account, name))
      : account.startsWith('Cost of Goods Sold:') && LABOR.test(account) && !OUTSIDERS.test(account),
  );
}
