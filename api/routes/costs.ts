import { z } from 'zod';
import { addDays, localDate } from '../../domain/calendar.js';
import { budgetsSchema, limitOf, spendLimit } from '../../domain/models/budgets.js';
import { spendSchema as spend } from '../../domain/models/spend.js';
import { listEverHired } from '../../store/employees.js';
import { getBudgets, saveBudgets } from '../../store/models/budgets.js';
import { listSpend, type Spend, type SpendRow, totalSpend } from '../../store/models/spend.js';
import { getOrganization } from '../../store/organizations.js';
import { named } from '../frame/fields.js';
import { route } from '../frame/route.js';

/** The dearest first. */
function totalsBy(rows: SpendRow[], nameOf: (row: SpendRow) => string): (Spend & { name: string })[] {
  return [...new Set(rows.map(nameOf))]
    .map((name) => ({ name, ...totalSpend(rows.filter((row) => nameOf(row) === name)) }))
    .sort((a, b) => b.dollars - a.dollars || b.tokens - a.tokens);
}

const costs = route({
  endpoint: 'GET /api/v1/costs',
  summary: "What the caller's teams have spent on models, by employee, step and model, beside the budgets",
  access: 'keys.assign',
  over: 'any-team',
  query: z.object({ days: z.coerce.number<number>().int().min(1).max(366).default(30) }),
  response: z.object({
    today: spend,
    period: spend,
    runLimit: spendLimit,
    dayLimit: spendLimit.nullable().describe("Null for a caller who does not see the whole organization's spend"),
    employees: z.array(named.extend({ today: spend, period: spend, limit: spendLimit })),
    steps: z.array(spend.extend({ name: z.string() })),
    models: z.array(spend.extend({ name: z.string() })),
  }),
  async handle({ scope, teamIds, scopeIds, query }) {
    const [all, budgets, { settings }] = await Promise.all([
      listEverHired(scope),
      getBudgets(scope),
      getOrganization(scope),
    ]);
    const employees = all.filter(({ teamId }) => teamIds.includes(teamId));
    const date = localDate(new Date(), settings.timeZone);
    const ids = employees.map(({ id }) => id);
    const seesAll = scopeIds.includes(scope.organizationId);
    const rows = await listSpend(scope, ids, addDays(date, 1 - query.days), date, seesAll);
    const listed = employees.filter(({ id, leftAt }) => !leftAt || rows.some(({ employeeId }) => employeeId === id));
    const totals = (some: SpendRow[]) => ({
      today: totalSpend(some.filter(({ today }) => today)),
      period: totalSpend(some),
    });
    return {
      ...totals(rows),
      runLimit: budgets.run,
      dayLimit: seesAll ? budgets.day : null,
      employees: listed.map(({ id, name }) => ({
        ...{ id, name, limit: limitOf(budgets, 'employee', id) },
        ...totals(rows.filter(({ employeeId }) => employeeId === id)),
      })),
      steps: totalsBy(rows, ({ step }) => step),
      models: totalsBy(rows, ({ connection, model }) => `${connection} · ${model}`),
    };
  },
});

const budgets = route({
  endpoint: 'GET /api/v1/budgets',
  summary: "The limits on a run, on an employee's day and on the organization's day",
  access: 'organization.manage',
  over: 'organization',
  response: budgetsSchema,
  handle: ({ scope }) => getBudgets(scope),
});

const setBudgets = route({
  endpoint: 'PATCH /api/v1/budgets',
  summary: 'Replace some of the limits. The next call is held to them',
  access: 'organization.manage',
  over: 'organization',
  body: z
    .strictObject({
      run: spendLimit,
      employee: spendLimit,
      day: spendLimit,
      employees: budgetsSchema.shape.employees.unwrap(),
    })
    .partial(),
  response: budgetsSchema,
  handle: ({ scope, body }) => saveBudgets(scope, body),
});

export const costRoutes = [costs, budgets, setBudgets] as const;
