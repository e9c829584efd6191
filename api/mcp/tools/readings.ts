import { Fault } from '../../../domain/errors.js';
import { plainValue } from '../../../domain/report/references.js';
import type { ReplyOf } from '../../client.js';
import { id } from '../../frame/fields.js';
import type { ToolContext } from '../tool.js';

type Results = NonNullable<ReplyOf<'GET /api/v1/employees/{id}/scorecard'>['results']>;

export const employeeId = id.optional().describe('Whose KPIs, from get_overview. Default: the first with results');

/** What `read` gives for that employee, or for the first one that has been through a run. */
export async function firstResults(
  { api }: ToolContext,
  chosen: string | undefined,
  read: 'GET /api/v1/employees/{id}/scorecard' | 'GET /api/v1/employees/{id}/today',
): Promise<Results & { employeeId: string; employee: string }> {
  const employees = chosen
    ? [await api('GET /api/v1/employees/{id}', { params: { id: chosen } })]
    : (await api('GET /api/v1/employees', { query: { limit: 200 } })).items;
  for (const { id, name, analyzes } of employees) {
    const results = analyzes && (await api(read, { params: { id } })).results;
    if (results) return { ...results, employeeId: id, employee: name };
  }
  throw new Fault('not_found', 'There are no KPIs to give: no analysis that this person may see has been run.');
}

export function latestKpis(context: ToolContext, chosen: string | undefined): ReturnType<typeof firstResults> {
  return firstResults(context, chosen, 'GET /api/v1/employees/{id}/scorecard');
}

export function requireKpi({ scorecard }: Results, key: string): void {
  if (!Object.hasOwn(scorecard.kpis, key))
    throw new Fault('not_found', `There is no such KPI. These are: ${Object.keys(scorecard.kpis).join(', ')}.`);
}

/** `display` has the same digits as the report prints. */
export function readingOf(scorecard: Results['scorecard'], metric: Results['metrics'][number]): object {
  const { key, subject, value, unit, status, previous, missing, partial, instead, provisional } = metric;
  return {
    kpi: key,
    label: scorecard.kpis[key]?.label,
    subject: subject ?? undefined,
    value,
    unit,
    display: plainValue(scorecard, { ...metric, detail: { inputs: [], instead } }),
    rating: status,
    previous,
    caveat: missing ?? partial ?? (provisional ? 'The books of its month are not closed yet.' : undefined),
  };
}
