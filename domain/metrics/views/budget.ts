import { addDays, daysBetween, type IsoDate, monthBefore, monthOf, monthSpan } from '../../calendar.js';
import type { Budget } from '../../records.js';
import { defineView } from './view.js';

/** A project that ended over a month ago drops out. */
export function isLive({ end }: Pick<Budget, 'end'>, date: IsoDate): boolean {
  return end === null || end >= monthBefore(date);
}

/** The days that the budget pays for: the whole project, or a retainer's latest month with work in it. */
export function termOf(budget: Budget, date: IsoDate): { start: IsoDate | null; end: IsoDate | null } {
  if (!budget.monthly) return budget;
  const yesterday = addDays(date, -1);
  const { from, to } = monthSpan(monthOf(budget.end && budget.end < yesterday ? budget.end : yesterday));
  return { start: budget.start && budget.start > from ? budget.start : from, end: to };
}

function scheduleUsedPct(budget: Budget, date: IsoDate): number | null {
  const { start, end } = termOf(budget, date);
  if (!start || !end) return null;
  const share = daysBetween(start, date) / Math.max(1, daysBetween(start, end) + 1);
  return Math.min(1, Math.max(0, share)) * 100;
}

export const budgetView = defineView<Budget>()({
  fields: ['project', 'client', 'amount', 'monthly', 'schedule_used_pct', 'days_left'],
  subjects: ['project', 'client'],
  windows: ['none'],
  open(data) {
    return {
      includes: (budget) => isLive(budget, data.date),
      fields: {
        project: (budget) => data.name('project', budget.project),
        client: (budget) => budget.client && data.name('client', budget.client),
        amount: (budget) => data.money.convert(budget.amount, budget),
        monthly: (budget) => budget.monthly,
        schedule_used_pct: (budget) => scheduleUsedPct(budget, data.date),
        days_left: (budget) => (budget.end ? daysBetween(data.date, budget.end) : null),
      },
    };
  },
});
