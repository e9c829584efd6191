import { Decimal } from 'decimal.js';
import { earlier, type IsoDate, localDate, monthOf, monthSpan } from '../../../domain/calendar.js';
import { nameKey } from '../../../domain/names.js';
import { listed } from '../../../domain/report/words.js';
import { cleanText } from '../exports/cells/text.js';
import type { Row } from '../live/lists.js';
import type { Included } from './api.js';
import { nameGiver } from './distinct-names.js';
import type { Deal } from './resources.js';

const CLIENT_WORK = 2;

/** What the KPIs call a project: one budget, or all the periods of a monthly retainer. */
export interface Project {
  name: string;
  client: string | null;
  /** The names by which a scope may choose it. */
  keys: string[];
  deals: Deal[];
  /** The one whose money is being spent. */
  current: Deal;
  monthly: boolean;
}

/** A recurring budget has a deal for each period, which may also be a week or a quarter, or begin in mid-month. */
function isMonthly(periods: Deal[]): boolean {
  const months = new Set(periods.map(({ date }) => monthOf(date)));
  return (
    months.size === periods.length && periods.every(({ date, end_date }) => end_date === monthSpan(monthOf(date)).to)
  );
}

export function projectsOf(all: Deal[], included: Included, date: IsoDate): Project[] {
  const budgets = all.filter(({ budget }) => budget);
  const series = new Map<string | null, Deal[]>();
  for (const deal of budgets)
    if (deal.contract) series.set(deal.contract, [...(series.get(deal.contract) ?? []), deal]);

  const give = nameGiver();
  return budgets.flatMap((deal) => {
    const periods = series.get(deal.contract);
    const monthly = periods !== undefined && isMonthly(periods);
    if (monthly && periods[0] !== deal) return [];
    const deals = monthly ? periods.toSorted((a, b) => a.date.localeCompare(b.date)) : [deal];

    const project = included('projects', deal.project)?.name ?? '';
    const client = cleanText(included('companies', deal.company)?.name ?? '') || null;
    const own = periods && !monthly ? `${deal.name} (${deal.suffix || deal.date})` : deal.name;
    const title = nameKey(own).includes(nameKey(project)) ? own : `${project}: ${own}`;
    const name = give(title, client ? `${title} (${client})` : title);
    const current = deals.findLast((each) => each.date < date) ?? (deals[0] as Deal);
    return { name, client, keys: [name, project, client ?? ''].map(nameKey), deals, current, monthly };
  });
}

/** Null for internal work, and for open-ended work that has no amount to burn. */
export function budgetOf({ name, client, deals, current, monthly }: Project, timeZone: string): Row<'budget'> | null {
  const { deal_type_id, budget_total_default: cents, currency_default, end_date, closed_at } = current;
  if (deal_type_id !== CLIENT_WORK || !cents) return null;
  const closed = closed_at && localDate(new Date(closed_at), timeZone);
  return {
    project: name,
    client,
    amount: new Decimal(cents).div(100).toDecimalPlaces(2).toNumber(),
    currency: currency_default ?? null,
    monthly,
    start: (deals[0] as Deal).date,
    end: closed ? earlier(closed, end_date ?? closed) : end_date,
  };
}

/** Why these are not all the budgets of the `chosen` names, or of the organization. None over budget would look well. */
export function missingBudgets(projects: Project[], chosen: string[]): string | null {
  const unknown = chosen.filter((name) => !projects.some(({ keys }) => keys.includes(nameKey(name))));
  if (unknown.length > 0)
    return `It has no project or client called ${listed(unknown, 20)}. Correct the employee's scope.`;
  const fix = "Use the token of somebody who can see budgets' financials.";
  if (projects.length === 0) return `It shows this token no budget at all. ${fix}`;
  // A budget with no amount states zero.
  const hidden = projects.some(({ current }) => typeof current.budget_total_default !== 'number');
  return hidden ? `It hides their amounts from this token. ${fix}` : null;
}
