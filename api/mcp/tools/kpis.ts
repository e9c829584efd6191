import { z } from 'zod';
import { withoutFactLinks } from '../../../domain/report/markdown.js';
import { paginate } from '../../frame/paging.js';
import { paging, tool } from '../tool.js';
import { employeeId, firstResults, latestKpis, readingOf, requireKpi } from './readings.js';

const listKpis = tool({
  name: 'list_kpis',
  title: 'KPIs',
  description:
    "The organization's latest KPIs, such as cash, runway, margin and utilization, each with its value, its rating and " +
    'its value on previousDate. A null value is unavailable, not zero. Those in bySubject also have a value for each ' +
    'client, project or person: pass one as kpi to list those. explain_kpi gives the evidence for any of them.',
  input: z.strictObject({
    kpi: z.string().max(200).optional().describe('Only this KPI, for every subject'),
    employeeId,
    cursor: paging.cursor,
    limit: z.int().min(1).max(100).default(50),
  }),
  async run({ kpi, employeeId: chosen, ...query }, context) {
    const results = await latestKpis(context, chosen);
    const { scorecard, metrics, runId, revision, date, employee } = results;
    if (kpi) requireKpi(results, kpi);
    const wanted = metrics
      .filter(({ key, subject }) => (kpi ? key === kpi : !subject && !scorecard.kpis[key]?.hidden))
      .map((metric, position) => ({ metric, position }));
    // A cursor is good for one revision, since the next may order its subjects otherwise.
    const page = await paginate(
      query,
      z.tuple([z.literal(`${runId}.${revision}`), z.int().min(0)]),
      async (after) => wanted.slice(after ? after[1] + 1 : 0),
      ({ position }): [`${string}.${number}`, number] => [`${runId}.${revision}`, position],
    );
    const split = Object.entries(scorecard.kpis).filter(([, { per }]) => per && !kpi);
    return {
      ...{ employeeId: results.employeeId, employee, runId, revision, date, previousDate: results.baselineDate },
      kpis: page.items.map(({ metric }) => readingOf(scorecard, metric)),
      total: wanted.length,
      nextCursor: page.nextCursor,
      bySubject: split.map(([key, { label, per }]) => ({ kpi: key, label, per: per?.subject })),
      dataQuality: results.dataQuality.slice(0, 20).map(({ message }) => message),
      link: context.link(`/runs/${runId}`),
    };
  },
});

const getBrief = tool({
  name: 'get_brief',
  title: 'The latest brief',
  description:
    "The analyst's latest daily brief, in Markdown: how the business stands, what changed, the flags and what to do next.",
  input: z.strictObject({ employeeId }),
  longestText: 40_000,
  async run(input, context) {
    const results = await firstResults(context, input.employeeId, 'GET /api/v1/employees/{id}/today');
    const { employee, runId, revision, date, report } = results;
    const brief = withoutFactLinks(report ?? '');
    return { employee, runId, revision, date, brief, link: context.link(`/runs/${runId}`) };
  },
});

export const kpiTools = [listKpis, getBrief];
