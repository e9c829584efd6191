import { z } from 'zod';
import { formatDollars } from './dollars.js';

export interface Spend {
  tokens: number;
  dollars: number;
}

export const spendLimit = z.strictObject({ tokens: z.int().min(0).max(1e12), dollars: z.number().min(0).max(1e6) });

export const budgetsSchema = z.strictObject({
  /** A hundred tool calls, each with 20,000 tokens of context, fit. */
  run: spendLimit.default({ tokens: 3_000_000, dollars: 10 }),
  /** Each employee's, for a day. */
  employee: spendLimit.default({ tokens: 10_000_000, dollars: 25 }),
  /** The whole organization's. */
  day: spendLimit.default({ tokens: 40_000_000, dollars: 100 }),
  /** By employee id, instead of `employee`. */
  employees: z.record(z.uuid().toLowerCase(), spendLimit).default({}),
});
export type Budgets = z.infer<typeof budgetsSchema>;

export const BUDGET_SCOPES = ['day', 'employee', 'run'] as const;
export type BudgetScope = (typeof BUDGET_SCOPES)[number];

export function limitOf(budgets: Budgets, scope: BudgetScope, employeeId: string): Spend {
  return (scope === 'employee' && budgets.employees[employeeId]) || budgets[scope];
}

export interface Shortfall {
  scope: BudgetScope;
  limit: Spend;
  unit: keyof Spend;
}

/**
 * The widest budget that `wanted` does not fit in. A call that costs no money is not stopped by a money budget, and one
 * that no employee makes is held to the organization's alone.
 */
export function findShortfall(
  budgets: Budgets,
  employeeId: string | null,
  spent: Record<BudgetScope, Spend>,
  wanted: Spend,
): Shortfall | undefined {
  for (const scope of employeeId ? BUDGET_SCOPES : (['day'] as const)) {
    const limit = limitOf(budgets, scope, employeeId ?? '');
    for (const unit of ['tokens', 'dollars'] as const)
      if (wanted[unit] > 0 && spent[scope][unit] + wanted[unit] > limit[unit]) return { scope, limit, unit };
  }
  return undefined;
}

const WHOSE = { run: "The run's", employee: "The employee's daily", day: "The organization's daily" };

export function describeShortfall({ scope, limit, unit }: Shortfall): string {
  const amount = unit === 'dollars' ? formatDollars(limit.dollars) : `${limit.tokens.toLocaleString('en-US')} tokens`;
  return `${WHOSE[scope]} budget of ${amount} has no room for another model call.`;
}
